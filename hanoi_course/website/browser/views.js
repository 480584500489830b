// The player, the board and the scrubber on a live page. A worker stands in for the kernel.
// It names a view's kind and sends its data. The script that draws it is always the site's own.

import { addControl, addForm, followSystemTheme, plainModel, playerControls } from "./controls.js";

const WAITING = "Waiting for Python…";
const LOST = "The Python behind this has stopped or been replaced. To go on, run the cell again.";
const BROKEN = "This could not be drawn. Check your connection, reload the page and run the cell again.";
const PATIENCE = 600; // milliseconds before it says that it is waiting

followSystemTheme();

// `show` adds an output below the view.
export async function showView(box, { id, kind, state }, python, show) {
  const notice = Object.assign(document.createElement("p"), { className: "view-notice", role: "status" });
  const el = document.createElement("div");
  box.append(el, notice);
  function tell(text) {
    notice.textContent = text;
    notice.classList.toggle("waiting", text === WAITING);
  }

  // Gives null if no answer will come.
  async function ask(message) {
    const slow = setTimeout(tell, PATIENCE, WAITING);
    const reply = await python.ask(id, message).catch(() => null);
    clearTimeout(slow);
    tell(reply ? "" : LOST);
    return reply;
  }

  try {
    if (kind === "step_button") return stepButton(box, state, ask, show);
    if (!/^[a-z_]+$/.test(kind)) throw new TypeError("There is no such kind of view.");
    const { default: view } = await import(`./views/${kind}.js`);
    const connect = kind === "board" ? connectBoard : kind === "scrubber" ? connectScrubber : connectPlayer;
    const model = connect(el, state, ask);
    stopWhenRemoved(box, view.render({ model, el: el.appendChild(document.createElement("div")) }));
  } catch {
    el.remove();
    tell(BROKEN);
  }
}

// Running a cell again removes its views, and one that was playing must not play on unseen.
function stopWhenRemoved(box, stop) {
  const watcher = new ResizeObserver(() => {
    if (box.isConnected) return;
    watcher.disconnect();
    stop();
  });
  watcher.observe(box);
}

function stepButton(box, { label }, ask, show) {
  const button = Object.assign(document.createElement("button"), { textContent: label.trim() });
  box.prepend(button);
  let isAsking = false; // a disabled button would lose the focus
  button.onclick = async () => {
    if (isAsking) return;
    isAsking = true;
    const reply = await ask({});
    isAsking = false;
    if (!Array.isArray(reply?.outputs)) return;
    Object.assign(box, { tabIndex: -1 }).focus({ preventScroll: true }); // Tab goes on from here
    button.remove();
    reply.outputs.forEach((output) => show(output));
  };
}

function connectPlayer(el, { scene_text, n, step, last, controls }, ask) {
  let held = n; // a size that the player has a scene for
  const model = plainModel({ scene_text, n, step, last, way: 0, speed: 2 }, async (request) => {
    const reply = await ask(request);
    if (!reply) return model.set("n", held);
    held = request.n;
    model.set("scene_text", reply.scene_text);
  });
  playerControls(el, model, controls);
  return model;
}

function connectBoard(_el, { scene, drawing }, ask) {
  const model = plainModel({ scene, drawing }, async (message) => {
    const reply = await ask(message);
    // With no reply, drawing the last scene again puts a lifted disk back.
    model.set("scene", reply?.scene ?? { ...model.get("scene") });
  });
  return model;
}

function connectScrubber(el, { scene, drawing, notches }, ask) {
  const form = addForm(el);
  const slider = addControl(form, "scrub", "input", { id: "notch", type: "range", max: notches });
  const box = addControl(form, "step", "input", { id: "typed", type: "text" });
  const model = plainModel({ scene, drawing }, send);
  let asking = 0;
  let hasSlid = false; // since the last message

  function showControls() {
    const { notch, typed } = model.get("scene");
    [slider.value, slider.ariaValueText, box.value] = [notch, `step ${typed}`, typed];
  }

  // A dragged slider waits for each reply, so that it can't flood Python.
  function slid() {
    hasSlid = asking > 0;
    if (!hasSlid) send({ notch: Number(slider.value) });
  }

  async function send(message) {
    asking++;
    const reply = await ask(message);
    asking--;
    if (reply) model.set("scene", reply.scene);
    if (hasSlid) slid();
    else if (!asking) showControls();
  }

  slider.oninput = slid;
  box.onchange = () => send({ typed: box.value });
  showControls();
  return model;
}
