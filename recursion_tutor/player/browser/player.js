// The player. It keeps the scene for each n, so it needs the kernel only for one that it lacks.

const HTML = `
  <p class="note" role="status"></p>
  <div class="bar">
    <button id="back">Back</button><button id="play">Play</button><button id="next">Next</button>
    <p class="status" role="status"></p>
  </div>
  <div class="panes"></div><div class="depth"></div><div class="legend"></div><div class="tree"></div>`;

const legendOf = (stages) => stages.map((stage) => `
  <span><svg><path data-markers="${stage}" d="${marker(stage, 8, 6, 4.5)}"/></svg>${stage}</span>`).join("");
const MARGINS = 36; // the card's border and padding, and a scroll bar

function pane(panes, name, title) {
  const box = element("div", "", name);
  const figure = panes.appendChild(element("div", "", `pane ${name}-pane`));
  figure.append(box, element("p", title, "title"));
  return box;
}

// A list that may scroll, so the keyboard must be able to reach it.
function listPane(panes, name, title) {
  const box = pane(panes, name, title);
  box.append(element("ol"));
  return Object.assign(box, { tabIndex: 0, role: "group", ariaLabel: title });
}

// In place of the note, which tells how the run ends.
function questionOf({ calls }) {
  return `${calls ? `${calls[0].text}. ` : ""}What happens next?`;
}

const withoutTotal = (caption) => caption.replace(/^(\w+ [\d,]+) of [\d,]+/, "$1");

function buildViews(find, scene, width, goToCall) {
  const panes = find(".panes");
  for (const part of [".panes", ".depth", ".legend", ".tree"]) find(part).replaceChildren();
  find(".tree").removeAttribute("tabindex");
  find(".card").classList.toggle("has-calls", Boolean(scene.calls));
  find(".card").classList.toggle("has-panel", Boolean(scene.panel));
  find(".card").classList.toggle("hides", Boolean(scene.hides));
  // A panel's own script defines panelViews. Each view is a function that shows a frame.
  const views = scene.panel ? panelViews((name, title) => pane(panes, name, title), scene.panel) : [];
  if (!scene.calls) return views;
  const longest = Math.max(...scene.sources.map((lines) => lines.length));
  if (longest) views.push(sourceView(listPane(panes, "source", "The code"), scene));
  panes.style.setProperty("--code", `${Math.min(200, 16 * longest + 50)}px`);
  panes.style.setProperty("--needed", `${Math.max(16 * longest, 34 * scene.deepest) + 24}px`);
  const wraps = Object.values(scene.calls).some(({ text }) => text.length > 20); // on a phone
  panes.style.setProperty("--frames", `${(wraps ? 52 : 26) * scene.deepest + 24}px`);
  const isUsed = { "dead end": scene.tree.hasDeadEnds, repeat: scene.tree.hasRepeats };
  const legend = legendOf(STAGES.filter((stage) => isUsed[stage] ?? true));
  find(".legend").innerHTML = `<p class="title"></p><p class="title" aria-hidden="true">${legend}</p>`;
  return [
    ...views,
    stackView(listPane(panes, "stack", scene.stackTitle), scene),
    depthView(find(".depth"), scene),
    treeView(find(".tree"), find(".legend p"), scene, width - MARGINS, goToCall),
  ];
}

function render({ model, el, isPage }) {
  const { find, ask, stop } = mount(el, HTML, resize);
  const scenes = new Map();
  let scene, views;
  let width = el.clientWidth || 900; // until it is on the page
  let height;
  let shown = 0; // which of the scene's frames
  let asked = null; // set while the kernel is making a scene
  let timer = null; // set while playing
  let lengthening; // the step slider's length follows a change of n
  let duration = 0; // of the panel's next animation; a dragged slider gets none

  const stops = () => scene.stops[model.get("way")];
  const wanted = () => stops().frames[model.get("step") - stops().first];

  function receive() {
    asked = clearTimeout(asked);
    const received = JSON.parse(model.get("scene_text"));
    scenes.set(received.n, received);
    if (!scene) build(received);
    draw();
  }

  function resize(across, down) {
    if (!across || (across === width && (!isPage || down === height))) return;
    [width, height] = [across, down];
    rebuild();
  }

  function rebuild() {
    build(scene);
    draw();
  }

  function build(next) {
    scene = Object.assign(next, { isPage, hides: isPage && model.get("hide") });
    find(".note").textContent = scene.hides ? questionOf(scene) : scene.note;
    views = buildViews(find, scene, width, goToCall);
  }

  function request() {
    if (asked) return; // one at a time, so that a dragged slider can't flood the kernel
    asked = setTimeout(() => (asked = null), 3000);
    ask(model, { n: model.get("n"), way: model.get("way"), step: model.get("step") });
  }

  function draw() {
    const next = scenes.get(model.get("n"));
    if (!next) return request();
    if (next !== scene) {
      build(next);
      // The slider is at 0, where its length doesn't show, so that can wait for the picture.
      clearTimeout(lengthening);
      lengthening = setTimeout(() => set("last", stops().last), 50);
    }
    if (wanted() === undefined) return request();
    const frame = scene.frames[(shown = wanted())];
    say(find(".status"), scene.hides ? withoutTotal(frame.text) : frame.text, frame.isWrong);
    if (scene.hides) {
      const note = model.get("step") < stops().last ? questionOf(scene) : scene.note;
      if (find(".note").textContent !== note) find(".note").textContent = note;
    }
    const now = scene.calls ? withStack(scene, frame) : frame;
    for (const show of views) show(now, duration);
  }

  function set(name, value) {
    if (model.get(name) === value) return;
    model.set(name, value);
    model.save_changes();
  }

  function go(step) {
    duration = Math.min(450, 850 / model.get("speed"));
    set("last", stops().last);
    set("step", Math.max(0, Math.min(step, stops().last)));
    duration = 0;
  }

  function goToCall(call) {
    const at = stops().frames.findIndex((i) => scene.frames[i].step >= scene.calls[call].began);
    setPlaying(false);
    if (at >= 0) go(stops().first + at);
  }

  // Keep the moment. The slider needs room for its new value before it moves.
  function changeWay() {
    const step = stops().first + stops().frames.findLastIndex((i) => i <= shown);
    set("last", Math.max(model.get("last"), stops().last));
    set("step", step);
    set("last", stops().last);
    draw();
  }

  function changeSize() {
    setPlaying(false);
    if (model.get("step")) set("step", 0);
    else draw();
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? setTimeout(tick, 1000 / model.get("speed")) : null;
    find("#play").textContent = playing ? "Pause" : "Play";
  }

  function tick() {
    if (wanted() !== undefined) go(model.get("step") + 1);
    setPlaying(model.get("step") < stops().last);
  }

  function playOrPause() {
    if (timer !== null) return setPlaying(false);
    if (model.get("step") < stops().last) return tick();
    go(0);
    setPlaying(true);
  }

  const by = (steps) => () => (setPlaying(false), go(model.get("step") + steps));
  const keys = {
    ArrowLeft: by(-1), PageUp: by(-1), ArrowRight: by(1), PageDown: by(1),
    Home: by(-Infinity), End: by(Infinity), " ": playOrPause,
  };
  function pressed(event) {
    const [target] = event.composedPath();
    const isTaken = target.matches(event.key === " " ? "button, select, #hiding" : "[type=range], select");
    if (isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in keys) (event.preventDefault(), keys[event.key]());
  }

  find("#back").onclick = by(-1);
  find("#next").onclick = by(1);
  find("#play").onclick = playOrPause;
  find(".card").tabIndex = -1; // so that a click anywhere on the player brings the keys here
  find(".card").classList.add("player", isPage ? "page" : "widget");
  (isPage ? document : find(".card")).onkeydown = pressed;
  model.on("change:scene_text", receive);
  model.on("change:step", draw);
  model.on("change:way", changeWay);
  model.on("change:n", changeSize);
  model.on("change:hide", rebuild);
  receive();
  set("last", stops().last);
  return () => (clearTimeout(timer), clearTimeout(lengthening), stop());
}

export default { render };
