// A search's board as a panel of the player: a maze with its path, or the queens.

const SIDE = 10; // of a square
const CROWN = "m-2.7 2.7h5.4l.7-4.7-2 2.7-1.4-3.4-1.4 3.4-2-2.7z";
const middleOf = ([row, column]) => `${SIDE * column} ${SIDE * row}`;

function drawGrid(box, rows, isMaze) {
  const [height, width] = [rows.length, [...rows[0]].length];
  const margin = Math.max(height, width, 4) * 1.2; // for the numbers of the rows and columns
  const [corner, beside] = [-SIDE / 2 - margin, -SIDE / 2 - margin / 2];
  const svg = scaledSvg(box, [corner, corner, SIDE * width + margin + 1, SIDE * height + margin + 1]);
  svg.classList.add("grid", isMaze ? "maze" : "queens");
  for (let c = 0; c < width; c++) shape(svg, "text", { x: SIDE * c, y: beside }, c);
  rows.forEach((row, r) => {
    shape(svg, "text", { x: beside, y: SIDE * r }, r);
    [...row].forEach((letter, c) => {
      const [x, y] = [SIDE * (c - 0.5), SIDE * (r - 0.5)];
      shape(svg, "rect", { x, y, width: SIDE, height: SIDE, class: letter === "#" ? "filled" : "" });
      if (/\p{L}/u.test(letter)) shape(svg, "text", { x: x + 2, y: y + 2.4, class: "letter" }, letter);
    });
  });
  return svg;
}

function panelViews(addPane, { rows, isMaze, marks }) {
  const svg = drawGrid(addPane("board-of-search"), rows, isMaze);
  const names = ["chosen", "attacked", "faults", "here"];
  const layers = Object.fromEntries(names.map((name) => [name, shape(svg, "path", { class: name })]));
  const each = (squares, figure) => squares.map((square) => `M${middleOf(square)}${figure}`).join("");
  const line = ([from, to]) => `M${middleOf(from)}L${middleOf(to)}`;
  const isNextDoor = ([[r, c], [row, column]]) => Math.abs(r - row) + Math.abs(c - column) === 1;
  const trail = (path) => path.slice(1).map((to, i) => [path[i], to]).filter(isNextDoor).map(line).join("");

  function show({ picture }) {
    const { chosen, attacked, faults, alt } = marks[picture];
    const paths = {
      chosen: isMaze ? trail(chosen) + each(chosen, "m-.5 0a.5 .5 0 1 0 0-.01z") : each(chosen, CROWN),
      attacked: each(attacked, "m-1.2-1.2l2.4 2.4m0-2.4l-2.4 2.4"),
      faults: faults.map(line).join(""),
      here: isMaze ? each(chosen.slice(-1), "m-1.7-1.7h3.4v3.4h-3.4z") : "",
    };
    for (const name of names) layers[name].setAttribute("d", paths[name]);
    svg.setAttribute("aria-label", alt);
  }
  return [show];
}
