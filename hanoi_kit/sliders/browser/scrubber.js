// The scrubber does no arithmetic: the step arrives from Python as a string of bits.

const HTML = `
  <div class="bar">
    <button id="back">Back</button><button id="next">Next</button>
    <p class="status" role="status"></p>
  </div>
  <div class="halves">
    <div class="left"></div>
    <div>
      <p class="title">The step in binary, a bit for each disk. Click a bit to flip it.</p>
      <div class="bits" role="group" aria-label="The step in binary"></div>
    </div>
  </div>`;

function render({ model, el }) {
  const { find, ask, stop } = mount(el, HTML);
  const towers = new Towers(find(".left"), model.get("drawing"));
  const n = [...model.get("scene").bits].length;

  const buttons = Array.from({ length: n }, (_, i) => {
    const button = find(".bits").appendChild(element("button"));
    button.append(element("span"), element("small", n - i));
    button.onclick = () => ask(model, { flip: n - i });
    return button;
  });
  buttons[0].style.gridColumnStart = 1 + ((8 - (n % 8)) % 8); // so that disk 1 ends the last row

  // In a tall tower a disk is too thin to carry its number, so a line leads to it.
  function nameDisk([, target, disk, level]) {
    const { thickness, disks } = towers.drawing;
    if (thickness > 7) return;
    const [x, foot] = towers.offset([target, level]);
    const side = target === 2 ? -1 : 1; // always between two pegs
    const [edge, y] = [x + (side * disks[disk - 1][0]) / 2, foot - thickness / 2];
    const [between, top] = [x + side * 50, -towers.drawing.height + 14];
    shape(towers.marks, "path", { d: `M${edge} ${y}H${between}V${top}`, class: "leader" });
    shape(towers.marks, "text", { x: between, y: top - 7, class: "name called" }, `disk ${disk}`);
  }

  function draw() {
    const { text, refused, bits, pose } = model.get("scene");
    say(find(".status"), text, refused);
    towers.show(pose);
    if (pose.marks) nameDisk(pose.marks);
    buttons.forEach((button, i) => {
      button.firstChild.textContent = bits[i];
      button.setAttribute("aria-label", `${bits[i]}, for disk ${n - i}`);
      button.setAttribute("aria-pressed", bits[i] === "1");
      button.classList.toggle("moved", n - i === pose.marks?.[2]);
    });
  }

  find("#back").onclick = () => ask(model, { add: -1 });
  find("#next").onclick = () => ask(model, { add: 1 });
  model.on("change:scene", draw);
  draw();
  return stop;
}

export default { render };
