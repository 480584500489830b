// The board turns clicks, drags and keys into attempts. Python decides which are legal.

const PEGS = ["A", "B", "C"];
const HTML = `
  <div class="board">
    <div class="towers"></div>
    <div class="zones">
      ${PEGS.map((peg) => `<button aria-label="Peg ${peg}" aria-keyshortcuts="${peg}"></button>`).join("")}
    </div>
  </div>
  <p class="status" role="status"></p>
  <div class="bar">
    <button id="undo">Undo</button><button id="restart">Restart</button><button id="hint">Hint</button>
    <p class="count"></p>
  </div>`;

function render({ model, el }) {
  const { find, ask, stop } = mount(el, HTML);
  const towers = new Towers(find(".towers"), model.get("drawing"));
  const zones = [...find(".zones").children];
  let held = null; // the peg that was chosen first
  let drag = null; // where the pointer went down

  const topDisk = (peg) => towers.pose.places.findIndex(([at]) => at === peg) + 1;

  function hold(peg) {
    held = peg;
    zones.forEach((zone, i) => zone.setAttribute("aria-pressed", i === peg));
    if (peg === null) return;
    towers.show({ ...towers.pose, marks: null });
    const disk = (towers.lifted = topDisk(peg));
    if (disk) towers.put(disk, towers.offset([peg, towers.drawing.top]));
    say(find(".status"), `From peg ${PEGS[peg]}. Now choose the peg to move to.`);
  }

  function putBack() {
    hold(null);
    towers.show(towers.pose);
    towers.lifted = 0;
    say(find(".status"), "Choose a peg to move from.");
  }

  function choose(peg) {
    if (held === null) return hold(peg);
    if (held === peg) return putBack();
    ask(model, { action: "move", source: held, target: peg });
    hold(null);
  }

  function draw() {
    const scene = model.get("scene");
    towers.show(scene.pose, towers.lifted < 0 ? 0 : 220);
    towers.lifted = 0;
    say(find(".status"), scene.text, scene.refused);
    find(".count").textContent = scene.count;
    hold(held); // a quick player may have begun the next move already
  }

  zones.forEach((zone, peg) => {
    // A click with no pointer comes from Enter, Space or a screen reader.
    zone.onclick = (event) => event.detail === 0 && choose(peg);
    zone.onpointerdown = (event) => {
      if (event.button !== 0) return;
      choose(peg);
      drag = held === null ? null : event.clientX;
      zone.setPointerCapture(event.pointerId);
    };
    zone.onpointermove = (event) => {
      const disk = drag !== null && held !== null && topDisk(held);
      if (!disk) return;
      const [x, y] = towers.offset([held, towers.drawing.top]);
      towers.put(disk, [x + (event.clientX - drag) / towers.svg.getScreenCTM().a, y]);
    };
    zone.onpointerup = zone.onpointercancel = (event) => {
      if (drag === null || held === null) return;
      drag = null;
      const over = zone.getRootNode().elementFromPoint(event.clientX, event.clientY);
      if (over === zone) return hold(held);
      if (!zones.includes(over)) return putBack();
      towers.lifted = -1; // the hand has carried it there, so it needn't fly
      choose(zones.indexOf(over));
    };
  });

  find(".card").tabIndex = -1; // so that a click anywhere on the board brings the keys here
  find(".card").onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const peg = ["a", "b", "c", "1", "2", "3"].indexOf(event.key.toLowerCase());
    if (peg >= 0) choose(peg % 3);
    else if (event.key === "Escape" && held !== null) putBack();
  };

  for (const action of ["undo", "restart", "hint"]) {
    find(`#${action}`).onclick = () => (hold(null), ask(model, { action }));
  }
  model.on("change:scene", draw);
  draw();
  return stop;
}

export default { render };
