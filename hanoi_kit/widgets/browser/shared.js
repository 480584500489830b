// What every view uses: its place in the notebook, and the towers.

const LOST = ".jupyter-widgets-disconnected";
const NO_ICONS = `.hanoi-kit${LOST}::before, .hanoi-kit ${LOST}::before { display: none; }`;
const KERNEL_LOST =
  "The kernel has stopped or restarted. To get the controls back, run the cells again from the top.";

// A shadow root keeps our ids and style rules away from the rest of the page.
function mount(el, html, resized) {
  const host = el.appendChild(document.createElement("div"));
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `
    <style>${CSS}</style><p class="lost" role="alert"></p><div class="card">${html}</div>`;
  const find = (selector) => root.querySelector(selector);

  // After a restart, ipywidgets sets a class and puts an icon on each control. Words say more.
  el.append(element("style", NO_ICONS));
  const sayLost = (lost) => (find(".lost").textContent = lost ? KERNEL_LOST : "");
  const kernelWatcher = new MutationObserver(([{ target }]) => sayLost(target.matches(LOST)));
  function ask(model, message) {
    try {
      model.send(message);
    } catch {
      sayLost(true);
    }
  }

  // A view is built before it is on the page, so it has no box until it has a size.
  const sizeWatcher = new ResizeObserver(([{ contentRect }]) => {
    if (resized) requestAnimationFrame(() => resized(Math.round(contentRect.width)));
    const box = el.closest(".hanoi-kit");
    if (!box) return;
    hideStill(box);
    labelControls(box);
    kernelWatcher.observe(box, { attributeFilter: ["class"] });
  });
  sizeWatcher.observe(host);
  window.addEventListener("keydown", keepPlainKeys, true);
  return { find, ask, stop: () => (sizeWatcher.disconnect(), kernelWatcher.disconnect()) };
}

// A widget's still is the output before it, and is needed only until the widget is there.
function hideStill(box) {
  for (let part = box; part && !part.matches(".jp-OutputArea"); part = part.parentElement) {
    const still = part.previousElementSibling?.querySelector(".hanoi-still");
    if (still) return (still.hidden = true);
  }
}

// In a widget, A is a peg and not "insert a cell". Saving and Shift+Enter stay with Jupyter.
function keepPlainKeys({ target, key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!target.closest?.(".hanoi-kit")) return;
  const forJupyter = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
  target.toggleAttribute("data-lm-suppress-shortcuts", !forJupyter);
}

// ipywidgets gives a slider no name that a screen reader can say.
function labelControls(box) {
  for (const slider of box.querySelectorAll(".widget-slider")) {
    const name = slider.querySelector(".widget-label").textContent;
    const readout = slider.querySelector(".widget-readout");
    readout.setAttribute("role", "textbox");
    readout.setAttribute("aria-label", `${name}, as a number`);
    const handle = slider.querySelector("[role=slider]");
    if (!handle) continue; // ipywidgets 7 has none
    handle.setAttribute("aria-label", name);
    // Left alone, End goes to where the slider ended when it was first drawn.
    handle.onkeydown = ({ key }) => {
      if (key !== "End") return;
      readout.textContent = parseInt(handle.ariaValueMax);
      readout.dispatchEvent(new KeyboardEvent("keydown", { keyCode: 13, bubbles: true }));
    };
  }
}

// Learners' text only ever reaches the page as text.
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function putSvg(box, svg) {
  box.innerHTML = svg;
  box.querySelector("metadata")?.remove();
  box.firstChild.setAttribute("role", "img");
  box.firstChild.style.cssText = "display: block; width: 100%; height: auto";
  return box.firstChild;
}

function shape(parent, tag, attributes, text = "") {
  const part = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, value);
  part.textContent = text;
  return parent.appendChild(part);
}

function say(status, text, refused) {
  status.textContent = text;
  status.classList.toggle("refused", Boolean(refused));
}

const shift = ([x, y]) => `translate(${x}px, ${y}px)`;

// A curve from one point to another, bending towards a third, with an arrowhead.
function arrow([from, bend, to]) {
  const back = Math.atan2(bend[1] - to[1], bend[0] - to[0]);
  const barb = (turn) => [to[0] + 10 * Math.cos(back + turn), to[1] + 10 * Math.sin(back + turn)];
  return `M${from}Q${bend} ${to}M${barb(0.5)}L${to}L${barb(-0.5)}`;
}

class Towers {
  constructor(box, drawing) {
    const { names, spots, disks, thickness, height, guides = [] } = (this.drawing = drawing);
    const svg = (this.svg = shape(box, "svg", { viewBox: drawing.box.join(" "), role: "img" }));
    svg.classList.add("drawing");
    spots.forEach(([x, y], i) => {
      shape(svg, "path", { d: `M${x} ${y}v${-height}`, class: "pole" });
      shape(svg, "path", { d: `M${x - 47} ${y + 2}h94`, class: "foot" });
      shape(svg, "text", { x, y: y + 16, class: "name" }, names[i]);
    });
    for (const guide of guides) shape(svg, "path", { d: arrow(guide), class: "guide" });
    this.disks = disks.map(([width, fill, ink], i) => {
      const disk = shape(svg, "g", { id: `disk-${i + 1}` });
      const edge = { "stroke-width": thickness > 5 ? 0.7 : 0 };
      shape(disk, "rect", { ...this.slab(width), fill, ...edge });
      if (thickness > 7) shape(disk, "text", { y: -thickness / 2, fill: ink }, i + 1);
      return disk;
    });
    this.marks = shape(svg, "g", { class: "marks" });
    // Lettering may be drawn larger than to scale, so that it is never under 11 pixels.
    svg.style.setProperty("--letters", `${Math.min(14, 0.95 * thickness)}px`);
    new ResizeObserver(([{ contentRect: { width, height } }]) => {
      const unit = Math.max(drawing.box[2] / width, drawing.box[3] / height);
      if (unit < Infinity) svg.style.setProperty("--pixel", `${unit}px`);
    }).observe(svg);
  }

  slab(width) {
    const { thickness } = this.drawing;
    return { x: -width / 2, y: -thickness, width, height: thickness, rx: 0.4 * thickness };
  }

  // Where a disk on this peg and level goes.
  offset([peg, level]) {
    const [x, y] = this.drawing.spots[peg];
    return [x, y - level * this.drawing.thickness];
  }

  put(disk, offset) {
    this.disks[disk - 1].style.transform = shift(offset);
  }

  // An arrow for the move, an outline where the disk lands, and a cross if it was refused.
  mark([source, target, disk, level, refused]) {
    const { spots, height, thickness, disks, guides } = this.drawing;
    const [from, to, y] = [spots[source][0], spots[target][0], -height - 5];
    const middle = (from + to) / 2;
    if (source !== target && !guides) {
      const ends = [[from + (to - from) / 25, y], [middle, y - 42], [to - (to - from) / 25, y]];
      shape(this.marks, "path", { d: arrow(ends), id: `arrow-${source}-${target}` });
    }
    if (refused) {
      const d = `M${middle - 6} ${y - 27}l12 12m0 -12l-12 12`;
      shape(this.marks, "path", { d, id: `cross-${source}-${target}`, class: "cross" });
    }
    if (!disk) return;
    const weight = { "stroke-width": Math.min(2.2, 0.14 * thickness + 0.4) };
    const look = { ...this.slab(disks[disk - 1][0]), ...weight, id: `mark-${disk}` };
    shape(this.marks, "rect", look).style.transform = shift(this.offset([target, level]));
  }

  // Show a pose. Given some milliseconds, a disk that has changed pegs takes that long to travel.
  show(pose, duration = 0) {
    const before = this.pose;
    this.pose = pose;
    this.flights?.forEach((flight) => flight.cancel());
    this.svg.setAttribute("aria-label", `${this.drawing.alt ?? ""} ${pose.alt}`.trim());
    pose.places.forEach((place, i) => this.put(i + 1, this.offset(place)));
    this.marks.replaceChildren();
    if (pose.marks) this.mark(pose.marks);

    const moved = pose.places.flatMap(([peg], i) => (peg === before?.places[i][0] ? [] : [i]));
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (duration && before && moved.length === 1 && !calm) {
      this.fly(moved[0] + 1, before.places[moved[0]], pose.places[moved[0]], duration);
    }
  }

  fly(disk, from, to, duration) {
    const above = ([peg]) => [peg, this.drawing.top];
    const route = [from, above(from), above(to), to].slice(this.lifted === disk ? 1 : 0);
    const frames = route.map((place) => ({ transform: shift(this.offset(place)) }));
    const timing = { duration, easing: "ease-in-out" };
    const parts = this.svg.querySelectorAll(`#disk-${disk}, #mark-${disk}`);
    this.flights = [...parts].map((part) => part.animate(frames, timing));
  }
}
