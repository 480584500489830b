// A saved page. Plain controls stand in for ipywidgets, and SAVED for the kernel.

const control = (name) => document.getElementById(name);
const textOf = (n) => JSON.stringify(SAVED.scenes[n]);
const values = { scene_text: textOf(SAVED.n), n: SAVED.n, step: SAVED.step, last: SAVED.step, way: 0, speed: 2 };
values.hide = location.hash === "#hide";
if (values.hide) values.step = 0; // some players open part-way in, or at the end
const listeners = {};
const LAYOUT = [900, 600]; // a larger window shows this much, magnified

const model = {
  get: (name) => values[name],
  set(name, value) {
    if (values[name] === value) return;
    values[name] = value;
    showValues();
    listeners[`change:${name}`]?.();
  },
  on: (event, listener) => (listeners[event] = listener),
  send: ({ n }) => queueMicrotask(() => model.set("scene_text", textOf(n))),
  save_changes() {},
};

function showValues() {
  control("step").max = values.last;
  for (const slider of document.querySelectorAll("[type=range]")) {
    slider.value = slider.nextSibling.textContent = values[slider.id];
  }
  control("hiding").checked = values.hide;
  document.title = (!values.hide && SAVED.scenes[SAVED.n].note) || "Hanoi Kit player";
}

// The address remembers it, so that reloading in a lecture gives nothing away.
function hide(hides) {
  if (hides && values.step === values.last) model.set("step", 0); // or nothing is left to hide
  model.set("hide", hides);
  history.replaceState(null, "", location.href.split("#")[0] + (hides ? "#hide" : ""));
}

function fillWindow() {
  const scale = Math.max(1, Math.min(innerWidth / LAYOUT[0], innerHeight / LAYOUT[1]));
  document.body.style.setProperty("--scale", scale);
  const room = Math.floor(innerHeight / scale) - document.forms[0].offsetHeight - 16;
  document.body.style.setProperty("--room", `${room}px`);
}

for (const [id, name] of Object.entries(SAVED.names)) {
  control(id).before(name);
  control(id).ariaLabel = name;
}
const system = matchMedia("(prefers-color-scheme: dark)");
system.onchange = () => (document.body.dataset.jpThemeLight = !system.matches);
system.onchange();

const sizes = Object.keys(SAVED.scenes);
Object.assign(control("n"), { min: sizes[0], max: sizes.at(-1) });
control("n").parentNode.hidden = sizes.length < 2;
control("way").append(...SAVED.ways.map((way, i) => new Option(way, i)));
control("way").parentNode.hidden = SAVED.ways.length < 2;
document.forms[0].oninput = ({ target }) =>
  target.id === "hiding" ? hide(target.checked) : model.set(target.id, Number(target.value));
// After a click on the switch, Space must play, and not give the answer away.
control("hiding").parentNode.onpointerup = () => setTimeout(() => control("hiding").blur());
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (/^h$/i.test(key) && !(altKey || ctrlKey || metaKey)) hide(!values.hide);
});
addEventListener("hashchange", () => hide(location.hash === "#hide"));
addEventListener("resize", fillWindow);
showValues();
fillWindow();
render({ model, el: control("player"), isPage: true });
