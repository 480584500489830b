// Outside Jupyter, on a saved page or the live site, these stand in for ipywidgets.

// Holds a view's values, as anywidget's model does. `send` takes the view's messages.
export function plainModel(start, send) {
  const values = new Map(Object.entries(start));
  const events = new EventTarget();
  return {
    get: (name) => values.get(name),
    set(name, value) {
      if (values.get(name) === value) return;
      values.set(name, value);
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, listener) => events.addEventListener(event, () => listener()),
    send,
    save_changes() {},
  };
}

// Views read the theme where JupyterLab writes it.
export function followSystemTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => (document.body.dataset.jpThemeLight = !system.matches);
  system.addEventListener("change", follow);
  follow();
}

export function addForm(el) {
  const root = el.appendChild(element("div")).attachShadow({ mode: "open" });
  const form = Object.assign(element("form"), { autocomplete: "off" });
  form.onsubmit = (event) => event.preventDefault();
  root.append(element("style", CSS), form);
  return form;
}

export function addControl(form, name, tag, properties) {
  const control = Object.assign(element(tag), { ariaLabel: name }, properties);
  form.appendChild(element("label", name)).append(control);
  return control;
}

function addSlider(form, model, id, name, min, max) {
  const slider = addControl(form, name, "input", { id, type: "range", min, max });
  slider.after(Object.assign(element("span"), { ariaHidden: true }));
  const show = () => (slider.value = slider.nextSibling.textContent = model.get(id));
  slider.oninput = () => model.set(id, Number(slider.value));
  model.on(`change:${id}`, show);
  show();
  return { slider, show };
}

// `about` is what Python's `Player.controls` gives.
export function playerControls(el, model, { sizes, stepName, ways }) {
  const form = addForm(el);
  if (sizes) addSlider(form, model, "n", sizes.name, sizes.least, sizes.most);
  const step = addSlider(form, model, "step", stepName, 0, model.get("last"));
  model.on("change:last", () => {
    step.slider.max = model.get("last");
    step.show();
  });
  addSlider(form, model, "speed", "speed", 1, 20);
  if (ways.length > 1) {
    const select = addControl(form, "step by", "select", { id: "way" });
    select.append(...ways.map((way, i) => new Option(way, i)));
    select.oninput = () => model.set("way", Number(select.value));
  }
  return form;
}
