// Helpers for every view. Matplotlib draws the pictures; this code only moves and hides parts.

const LOST = ".jupyter-widgets-disconnected";
const NO_ICONS = `.hanoi-kit${LOST}::before, .hanoi-kit ${LOST}::before { display: none; }`;
const KERNEL_LOST =
  "The kernel has stopped or restarted. To get the controls back, run the cells again from the top.";

// A shadow root keeps each SVG's ids and style rules away from the rest of the page.
function mount(el, html) {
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
  const sizeWatcher = new ResizeObserver(() => {
    const box = el.closest(".hanoi-kit");
    if (!box) return;
    labelControls(box);
    kernelWatcher.observe(box, { attributeFilter: ["class"] });
  });
  sizeWatcher.observe(host);
  window.addEventListener("keydown", keepPlainKeys, true);
  return { find, ask, stop: () => (sizeWatcher.disconnect(), kernelWatcher.disconnect()) };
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
  return box.firstChild;
}

function say(status, text, refused) {
  status.textContent = text;
  status.classList.toggle("refused", Boolean(refused));
}

const shift = ([x, y]) => `translate(${x}px, ${y}px)`;

class Towers {
  constructor(box, drawing) {
    this.drawing = drawing;
    this.svg = putSvg(box, drawing.svg);
    this.marks = this.svg.querySelectorAll("[id^=mark-], [id^=arrow-], [id^=cross-]");
  }

  parts(disk) {
    return this.svg.querySelectorAll(`#disk-${disk}, #number-${disk}, #mark-${disk}`);
  }

  // How far a disk on this peg and level is from where it was drawn, in the starting tower.
  offset(disk, [peg, level]) {
    const [x, y] = this.drawing.spots[peg];
    return [x, y - (level - (this.pose.places.length - disk)) * this.drawing.thickness];
  }

  put(disk, offset) {
    for (const part of this.parts(disk)) part.style.transform = shift(offset);
  }

  // Show a pose. Given some milliseconds, a disk that has changed pegs takes that long to travel.
  show(pose, duration = 0) {
    const before = this.pose;
    this.pose = pose;
    this.flights?.forEach((flight) => flight.cancel());
    this.svg.setAttribute("aria-label", `${this.drawing.alt} ${pose.alt}`.trim());
    pose.places.forEach((place, i) => this.put(i + 1, this.offset(i + 1, place)));

    const [source, target, disk, level, refused] = pose.marks ?? [];
    const ids = [`arrow-${source}-${target}`, `mark-${disk}`, refused && `cross-${source}-${target}`];
    for (const mark of this.marks) mark.style.display = ids.includes(mark.id) ? "" : "none";
    const outline = this.svg.querySelector(`#mark-${disk}`);
    if (outline) outline.style.transform = shift(this.offset(disk, [target, level]));

    const moved = pose.places.flatMap(([peg], i) => (peg === before?.places[i][0] ? [] : [i]));
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (duration && before && moved.length === 1 && !calm) {
      this.fly(moved[0] + 1, before.places[moved[0]], pose.places[moved[0]], duration);
    }
  }

  fly(disk, from, to, duration) {
    const above = ([peg]) => [peg, this.drawing.top];
    const route = [from, above(from), above(to), to].slice(this.lifted === disk ? 1 : 0);
    const frames = route.map((place) => ({ transform: shift(this.offset(disk, place)) }));
    const timing = { duration, easing: "ease-in-out" };
    this.flights = [...this.parts(disk)].map((part) => part.animate(frames, timing));
  }
}
