// A saved page. Plain controls stand in for ipywidgets, and SAVED for the kernel.

const control = (name) => document.getElementById(name);
const textOf = (n) => JSON.stringify(SAVED.scenes[n]);
const values = { scene_text: textOf(SAVED.n), n: SAVED.n, step: SAVED.step, last: SAVED.step, way: 0, speed: 2 };
const listeners = {};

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
  for (const slider of document.querySelectorAll("input")) {
    slider.value = slider.nextSibling.textContent = values[slider.id];
  }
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
document.forms[0].oninput = ({ target }) => model.set(target.id, Number(target.value));
document.title = SAVED.scenes[SAVED.n].note || document.title;
showValues();
render({ model, el: control("player"), isPage: true });
