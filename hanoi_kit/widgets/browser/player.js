// The player. Python sends the drawings and a frame for each stop of the slider, once.

const HTML = `
  <p class="note" role="status"></p>
  <div class="bar">
    <button id="back">Back</button><button id="play">Play</button><button id="next">Next</button>
    <p class="status" role="status"></p>
  </div>
  <div class="views"></div>`;

const CALL_VIEWS = `
  <div class="side">
    <div class="stack" tabindex="0" role="group" aria-labelledby="stack-title"><ol></ol></div>
    <p class="title" id="stack-title"></p>
  </div>`;

const TREE_VIEW = `
  <p class="title" id="tree-title"></p>
  <div class="tree" tabindex="0" role="group" aria-labelledby="tree-title"></div>`;

const STAGES = ["still-to-come", "waiting", "done", "running"];
const [TO_COME, WAITING, DONE, RUNNING] = STAGES.keys();

// Each of these builds one view of a scene, and returns the function that shows a frame in it.

function towersView(box, scene, drawing) {
  const towers = new Towers(box, drawing);
  return (frame, duration) => towers.show(scene.poses[frame.moves], duration);
}

function depthView(box, scene) {
  const svg = putSvg(box, scene.depth.svg);
  const cursor = svg.querySelector("#cursor");
  return (frame) => {
    cursor.style.transform = shift([(frame.step - scene.depth.first) * scene.depth.tick, 0]);
    const alt = `Depth of the stack over time: ${frame.depth} now, and ${scene.deepest} at most.`;
    svg.setAttribute("aria-label", alt);
  };
}

function stackView(box, scene) {
  box.style.setProperty("--frames", Math.min(scene.deepest, 7));
  function card(call, what, className) {
    const item = element("li", scene.calls[call][0], className);
    item.append(element("small", what));
    return item;
  }
  function waiting(child) {
    if (scene.isList) return "owes its move";
    const [, , , line, code] = scene.calls[child];
    return line ? `waits at line ${line}${code && ": "}${code}` : "waits for the call above";
  }
  return ({ stack, subject, running, depth, text }) => {
    const cards = stack.map((call, i) =>
      call === running && !scene.isList
        ? card(call, "running", "running")
        : card(call, waiting(stack[i - 1])),
    );
    if (subject !== null && subject !== stack[0]) {
      const ending = text.slice(scene.calls[subject][0].length + 1, -1);
      cards.unshift(card(subject, scene.isList ? "popped" : ending, "gone"));
    }
    if (depth > stack.length) cards.push(element("li", `… and ${depth - stack.length} more below`));
    box.firstChild.replaceChildren(...cards);
    // Long lines wrap, so make more room if it is needed, and keep it.
    if (box.scrollHeight > box.clientHeight) {
      box.style.minHeight = `${Math.min(box.scrollHeight + 4, 420)}px`;
    }
  };
}

function treeView(box, scene) {
  const svg = putSvg(box, scene.tree);
  const markers = STAGES.map((stage) => svg.querySelectorAll(`#${stage} use`));
  const layers = markers.map(([sample]) => sample.parentNode);
  layers.forEach((layer) => layer.replaceChildren());
  const nodes = Object.entries(scene.calls).map(([call, [, began, ended]], i) => ({
    call: Number(call), began, ended,
    x: markers[DONE][i].getAttribute("x"),
    y: markers[DONE][i].getAttribute("y"),
    result: svg.getElementById(`result-${call}`),
  }));
  function mark(node, stage) {
    node.stage = stage;
    node.marker?.remove();
    node.marker = layers[stage].appendChild(markers[stage][0].cloneNode());
    for (const axis of ["x", "y"]) node.marker.setAttribute(axis, node[axis]);
    if (node.result) node.result.style.display = stage === DONE ? "" : "none";
  }
  return ({ step, running }) => {
    const counts = [0, 0, 0, 0];
    let across = 0.5;
    for (const node of nodes) {
      const idle = step < node.began ? TO_COME : step < node.ended ? WAITING : DONE;
      const stage = node.call === running ? RUNNING : idle;
      counts[stage] += 1;
      if (stage === RUNNING) across = node.x / svg.viewBox.baseVal.width;
      if (stage !== node.stage) mark(node, stage);
    }
    // On a narrow screen the tree scrolls, to keep the running call in sight.
    box.scrollLeft = across * box.scrollWidth - box.clientWidth / 2;
    const summary = STAGES.map((stage, i) => `${counts[i]} ${stage.replaceAll("-", " ")}`);
    svg.setAttribute("aria-label", `The call tree: ${summary.join(", ")}.`);
  };
}

function buildViews(find, scene) {
  const [row, triangle] = scene.towers ?? [];
  const second = scene.calls ? CALL_VIEWS : triangle ? `<div class="triangle"></div>` : "";
  find(".views").innerHTML = `
    <div class="halves">
      <div class="left ${second ? "" : "alone"}"><div class="pegs"></div><div class="depth"></div></div>
      ${second}
    </div>${scene.calls ? TREE_VIEW : ""}`;
  const views = [];
  if (row) views.push(towersView(find(".pegs"), scene, row));
  if (triangle) views.push(towersView(find(".triangle"), scene, triangle));
  if (scene.calls) {
    find("#stack-title").textContent = scene.stackTitle;
    find("#tree-title").textContent = scene.treeTitle;
    views.push(depthView(find(".depth"), scene), stackView(find(".stack"), scene));
    views.push(treeView(find(".tree"), scene));
  }
  return views;
}

function render({ model, el }) {
  const { find, stop } = mount(el, HTML);
  let scene, views;
  let timer = null; // set while playing
  let duration = 0; // of the next move's flight; a dragged slider gets none

  function draw() {
    const frame = scene.frames[model.get("step")];
    if (!frame) return; // the kernel is sending that stretch
    say(find(".status"), frame.text, frame.moves === scene.refusedAt);
    for (const show of views) show(frame, duration);
  }

  function load() {
    if (scene && scene.last !== model.get("scene").last) setPlaying(false);
    scene = model.get("scene");
    find(".note").textContent = scene.note;
    find(".note").hidden = !scene.note;
    views = buildViews(find, scene);
    for (const show of views) show(Object.values(scene.frames)[0]);
    draw();
  }

  function go(step) {
    duration = Math.min(450, 850 / model.get("speed"));
    model.set("step", Math.max(0, Math.min(step, scene.last)));
    model.save_changes();
    duration = 0;
  }

  function setPlaying(playing) {
    clearTimeout(timer);
    timer = playing ? setTimeout(tick, 1000 / model.get("speed")) : null;
    find("#play").textContent = playing ? "Pause" : "Play";
  }

  function tick() {
    if (scene.frames[model.get("step")]) go(model.get("step") + 1);
    setPlaying(model.get("step") < scene.last);
  }

  find("#back").onclick = () => (setPlaying(false), go(model.get("step") - 1));
  find("#next").onclick = () => (setPlaying(false), go(model.get("step") + 1));
  find("#play").onclick = () => {
    if (timer !== null) return setPlaying(false);
    if (model.get("step") < scene.last) return tick();
    go(0);
    setPlaying(true);
  };
  model.on("change:scene", load);
  model.on("change:step", draw);
  load();
  return () => (clearTimeout(timer), stop());
}

export default { render };
