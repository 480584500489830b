// A table of answers as a panel of the player. Python gives its widths in letters.

const LETTER_WIDTH = 8;
const HEADING_HEIGHT = 20;

function panelViews(addPane, { title, rows, columns, widths, hasRepeats, pictures }) {
  const height = hasRepeats ? 30 : 22; // a count goes under the answer
  const [margin, width] = widths.map((letters) => letters * LETTER_WIDTH);
  const [across, down] = [margin + width * columns.length, HEADING_HEIGHT + height * rows.length];
  // A large table scrolls, since it must not shrink too far to read.
  const pane = Object.assign(addPane("table", title), { tabIndex: 0, role: "group", ariaLabel: title });
  const svg = scaledSvg(pane, [-margin, -HEADING_HEIGHT, across + 2, down + 2]);
  svg.classList.add("answers");
  pane.closest(".panes").style.setProperty("--across", `${across + 2}px`);
  pane.closest(".panes").style.setProperty("--down", `${down + 2}px`);

  const box = (row, column) => ({ x: width * column, y: height * row, width, height });
  columns.forEach((heading, column) => {
    shape(svg, "text", { x: width * (column + 0.5), y: -HEADING_HEIGHT / 2, class: "heading" }, heading);
  });
  rows.forEach((heading, row) => {
    shape(svg, "text", { x: -margin / 2, y: height * (row + 0.5), class: "heading" }, heading);
    columns.forEach((_, column) => shape(svg, "rect", box(row, column)));
  });
  const [filled, outlines] = [shape(svg, "g", {}), shape(svg, "g", {})];

  function drawCell([row, column, text, isNew, times]) {
    const [x, top] = [width * (column + 0.5), height * row];
    shape(filled, "rect", { ...box(row, column), class: "filled" });
    shape(filled, "text", { x, y: top + height * (times > 1 ? 0.3 : 0.5) }, text);
    if (times > 1) shape(filled, "text", { x, y: top + height * 0.76, class: "times" }, `×${times}`);
    if (isNew) shape(outlines, "rect", { ...box(row, column), class: "new" });
  }

  function show({ picture }) {
    filled.replaceChildren();
    outlines.replaceChildren();
    pictures[picture].cells.forEach(drawCell);
    svg.setAttribute("aria-label", pictures[picture].alt);
  }
  return [show];
}
