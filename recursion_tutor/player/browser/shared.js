// What every view uses: its place in the notebook, and ways to make elements.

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
    if (resized) requestAnimationFrame(() => resized(Math.round(contentRect.width), contentRect.height));
    const box = el.closest(".hanoi-kit");
    if (!box) return;
    hideStill(box);
    labelControls(box);
    kernelWatcher.observe(box, { attributeFilter: ["class"] });
  });
  sizeWatcher.observe(host);
  window.addEventListener("keydown", keepPlainKeys, true);
  const watchers = [sizeWatcher, kernelWatcher, followTheme(find(".card"))];
  return { find, ask, stop: () => watchers.forEach((watcher) => watcher.disconnect()) };
}

// JupyterLab says on the body whether its theme is light, and a saved page does the same.
function followTheme(card) {
  const follow = () => card.classList.toggle("dark", document.body.dataset.jpThemeLight === "false");
  const watcher = new MutationObserver(follow);
  watcher.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  follow();
  return watcher;
}

// A widget's still is the output before it, and is needed only until the widget is there.
function hideStill(box) {
  for (let part = box; part && !part.matches(".jp-OutputArea"); part = part.parentElement) {
    const still = part.previousElementSibling?.querySelector(".hanoi-still");
    if (still) return (still.hidden = true);
  }
}

// In a widget, A must not mean "insert a cell". Saving and Shift+Enter stay with Jupyter.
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

// An SVG that fills its box. Its lettering can use --pixel, so that it is never too small to read.
function scaledSvg(box, viewBox) {
  const svg = shape(box, "svg", { viewBox: viewBox.join(" "), role: "img", class: "scaled" });
  new ResizeObserver(([{ contentRect: { width, height } }]) => {
    const unit = Math.max(viewBox[2] / width, viewBox[3] / height);
    if (unit < Infinity) svg.style.setProperty("--pixel", `${unit}px`);
  }).observe(svg);
  return svg;
}
