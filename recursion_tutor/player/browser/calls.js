// The views of a run's calls. Each builds itself in a box, and returns the function that shows
// a frame. `now` is that frame with its stack, top first, and the call that is running.

const FRAMES_SHOWN = 12;
const LETTER = 6.7; // the width of a label's character, in pixels
const MOST_HANG = 16; // a long line goes on further in than it began, if that leaves it room
const MOST_ZOOM = 1.7; // of a small tree on a saved page
const STAGES = ["still to come", "waiting", "done", "running", "dead end", "repeat"];

function* lineage(scene, call) {
  while (call !== null) {
    yield call;
    const { parent } = scene.calls[call];
    call = parent < call ? parent : null; // a caller comes first, so a forged scene can't loop
  }
}

function withStack(scene, frame) {
  const stack = [...lineage(scene, frame.subject)].filter((i) => frame.step < scene.calls[i].ended);
  // A node of an explicit stack is popped first, and then does its work.
  return { ...frame, stack, running: scene.isList ? frame.subject : (stack[0] ?? null) };
}

function sourceView(box, scene) {
  let shown;
  return ({ subject, line, stack }) => {
    const { source } = scene.calls[subject ?? 0];
    if (source !== shown) {
      const lines = scene.sources[(shown = source)].map(([number, text]) => {
        const item = element("li");
        item.value = number;
        item.append(element("small", number), element("code", text));
        item.style.setProperty("--hang", `${Math.min(text.search(/\S|$/), MOST_HANG) + 2}ch`);
        return item;
      });
      box.firstChild.replaceChildren(...lines);
    }
    const callers = stack.map((i) => scene.calls[i]).filter(({ parent }) => parent !== null);
    const waiting = callers.filter(({ parent }) => scene.calls[parent].source === source);
    for (const item of box.firstChild.children) {
      item.className = waiting.some((call) => call.line === item.value) ? "waiting" : "";
      item.ariaCurrent = item.value === line ? "step" : null;
    }
    const current = box.querySelector("[aria-current]");
    if (current) box.scrollTop = nearest(box.scrollTop, current.offsetTop, box.clientHeight, 34);
  };
}

// Rewrite a box's heading whenever the box scrolls or changes size.
function onViewChange(box, heading, title) {
  function update() {
    const text = title();
    if (heading.textContent !== text) heading.textContent = text;
  }
  box.onscroll = update;
  box.observer?.disconnect(); // the tree's box outlives its scene
  (box.observer = new ResizeObserver(() => requestAnimationFrame(update))).observe(box);
  return update;
}

function stackView(box, scene) {
  const hasSource = scene.sources.some((lines) => lines.length);
  function card(i, what, className, moment) {
    const { text, variables } = scene.calls[i];
    const item = element("li", "", className);
    item.append(element("b", text), " ", element("small", what));
    const [, own = []] = variables?.findLast(([since]) => since <= moment) ?? [];
    if (own.length) item.append(element("div", "", "variables"));
    for (const variable of own) item.lastChild.append(element("span", variable), " ");
    return item;
  }
  function waiting(child) {
    if (scene.isList) return `owes its ${scene.stepName}`;
    const { line, code } = scene.calls[child];
    if (!line) return "waits for the call above";
    return `waits at line ${line}${code && !hasSource ? `: ${code}` : ""}`;
  }
  // The frames that are in sight must not pass for the whole stack.
  let [size, onStack] = [0, []];
  const countHidden = onViewChange(box, box.nextSibling, () => {
    const [top, bottom] = [box.scrollTop - 4, box.scrollTop + box.clientHeight - 10];
    const isSeen = ({ offsetTop }) => top < offsetTop && offsetTop < bottom;
    const hidden = box.clientHeight && size - onStack.filter(isSeen).length;
    return scene.stackTitle + (hidden ? ` (${hidden} of ${size} out of sight)` : "");
  });
  return ({ stack, subject, running, step, moment }) => {
    const cards = stack.slice(0, FRAMES_SHOWN).map((call, i) =>
      call === running && !scene.isList
        ? card(call, "running", "running", moment)
        : card(call, waiting(stack[i - 1]), "", moment),
    );
    if (subject !== null && subject !== stack[0]) {
      const { result, raised } = scene.calls[subject];
      const ending = `${raised ? "raises" : "returns"} ${result}`.trim();
      cards.unshift(card(subject, scene.isList ? "popped" : ending, "gone", moment));
    }
    const more = stack.length - FRAMES_SHOWN;
    if (more > 0) cards.push(element("li", `… and ${more} more below`));
    if (scene.hasMoments && step && moment === undefined) {
      cards.unshift(element("li", "Variables are kept only for the start of a long run.", "gone"));
    }
    box.firstChild.replaceChildren(...cards);
    size = stack.length;
    onStack = cards.filter((item) => item.firstElementChild && item.className !== "gone");
    requestAnimationFrame(countHidden); // measuring now would lay the page out twice
  };
}

function depthView(box, { depths, deepest, frames, hides }) {
  box.innerHTML = `
    <p class="title">Depth over time<br><span></span></p>
    <div class="chart" aria-hidden="true">
      <svg preserveAspectRatio="none"><path/></svg><div id="cursor"></div>
    </div>`;
  const [words, svg, path, cursor] = box.querySelectorAll("span, svg, path, #cursor");
  function chart(shown, across, up) {
    svg.setAttribute("viewBox", `0 0 ${across} ${up}`);
    path.setAttribute("d", `M0 ${up}${shown.map((depth) => `V${up - depth}h1`).join("")}V${up}`);
  }
  if (!hides) chart(depths, depths.length, deepest);
  return ({ step }) => {
    const tick = step - frames[0].step;
    let [across, most] = [depths.length, `${deepest} at most`];
    if (hides) {
      // The scales must not tell how long or how deep the run will be.
      const past = depths.slice(0, tick + 1);
      [across, most] = [Math.max(40, past.length), `up to ${Math.max(...past)} so far`];
      chart(past, across, Math.max(4, ...past));
    }
    cursor.style.left = `${(100 * (tick + 0.5)) / across}%`;
    words.textContent = `${depths[tick]} now, ${most}`;
  };
}

// A shape for each stage, so that colour is not the only signal.
function marker(stage, x, y, radius) {
  if (stage === "waiting") return `M${x - 4.5} ${y - 4.5}h9v9h-9z`;
  const side = 2 * radius;
  if (stage === "dead end") return `M${x - radius} ${y - radius}l${side} ${side}m0 ${-side}l${-side} ${side}`;
  if (stage === "repeat") return `M${x} ${y - radius - 2}l${radius + 2} ${radius + 2}L${x} ${y + radius + 2}L${x - radius - 2} ${y}z`;
  if (stage === "running") return `M${x} ${y - 9}l5.3 16.3-13.9-10.1h17.2l-13.9 10.1z`;
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 0-.01z`;
}

// The size of a tree's drawing. On a saved page it grows to fill its box.
function treeSize(box, { tree: { rows, characters }, isPage }, under, boxWidth) {
  let row = under ? under + 11 : Math.max(15, Math.min(22, Math.floor(160 / rows)));
  const height = () => (rows - 1) * row + under + 20;
  let zoom = 1;
  if (isPage) {
    box.style.flexBasis = `${height()}px`;
    const spare = (box.clientHeight - 2) / height();
    zoom = Math.max(1, Math.min(characters ? MOST_ZOOM : 1.2, spare, boxWidth / (characters * LETTER)));
    const left = Math.max(0, (box.clientHeight - 2) / zoom - height());
    row += Math.floor(Math.min(row, left / Math.max(1, rows - 1)));
  }
  return { row, zoom, room: boxWidth / zoom, height: height() };
}

// Python says where each call goes and what is written by it. One path draws all the markers of
// a stage: an element for each would make a large tree slow to appear.
function treeView(box, heading, scene, boxWidth, goToCall) {
  const { characters, isChain } = scene.tree;
  const hasResults = scene.tree.nodes.some((node) => node[4]);
  const under = isChain || !characters ? 0 : hasResults ? 31 : 19; // room for the labels
  const title = scene.hides ? "The calls so far" : scene.tree.title;
  heading.textContent = title;
  const paper = element("div", "", isChain ? "chain" : "branches");
  box.replaceChildren(paper);
  const { row, zoom, room, height } = treeSize(box, scene, under, boxWidth);
  const width = Math.max(room, characters * LETTER);
  const radius = Math.max(1.5, Math.min(4.5, (0.7 * width) / scene.tree.nodes.length));

  const nodes = new Map();
  // A helper or a wrapper has no node, so its caller stands for it.
  function nodeFor(call) {
    for (const i of lineage(scene, call)) if (nodes.has(i)) return nodes.get(i);
  }
  for (const [id, across, level, label, result] of scene.tree.nodes) {
    const call = scene.calls[id];
    const parent = nodeFor(call.parent);
    const [x, y] = [Math.round(10 * across * width) / 10, 10 + level * row];
    nodes.set(id, { id, call, x, y, level, label, result, parent, children: [] });
    parent?.children.push(nodes.get(id));
  }
  const order = [...nodes.values()];
  const isShown = ({ stage }) => !scene.hides || (stage ?? STAGES[0]) !== STAGES[0];
  const edge = ({ parent, x, y }) => (parent ? `M${parent.x} ${parent.y + under}L${x} ${y}` : "");
  paper.style.cssText = `width:${width}px; height:${height}px; zoom:${zoom}`;
  const svg = shape(paper, "svg", { "aria-hidden": true });
  const edges = shape(svg, "path", { d: scene.hides ? "" : order.map(edge).join(""), class: "edges" });
  const layers = STAGES.map((stage) => shape(svg, "path", { "data-markers": stage }));
  const tags = Object.assign(element("div", "", "tags"), { ariaHidden: true });
  const addItems = () => paper.append(treeItems(order, title, characters, goToCall));
  if (characters || scene.hides) addItems();
  else setTimeout(() => paper.isConnected && addItems(), 100); // unseen, so they can wait
  paper.append(tags);
  const countHidden = onViewChange(box, heading, () => {
    const view = [box.scrollLeft, box.scrollTop, box.clientWidth, box.clientHeight];
    const [left, top, clientWidth, clientHeight] = view.map((pixels) => pixels / zoom);
    const isSeen = ({ x, y }) =>
      top <= y && y <= top + clientHeight && (width <= room || (left <= x && x <= left + clientWidth));
    const hidden = clientHeight && order.filter((node) => isShown(node) && !isSeen(node)).length;
    return title + (hidden ? ` (${hidden} out of sight)` : "");
  });

  return ({ step, running, subject }) => {
    const current = nodeFor(running);
    const paths = STAGES.map(() => "");
    for (const node of order) {
      const stage = node === current ? "running" : stageOf(node.call, step);
      if (isShown({ stage })) paths[STAGES.indexOf(stage)] += marker(stage, node.x, node.y, radius);
      if (stage === node.stage) continue;
      node.stage = stage;
      if (node.item) describe(node);
    }
    layers.forEach((layer, k) => layer.setAttribute("d", paths[k]));
    if (scene.hides) {
      edges.setAttribute("d", order.filter(isShown).map(edge).join(""));
      showOnly(order, isShown);
      for (const key of heading.nextSibling.querySelectorAll("[data-markers]")) {
        key.closest("span").hidden = !paths[STAGES.indexOf(key.dataset.markers)];
      }
      requestAnimationFrame(countHidden);
    }
    if (!characters) tags.replaceChildren(...tagsNear(current ?? order[0], width, isShown));
    const news = nodes.get(subject) ?? current ?? order[0];
    if (width > room) box.scrollLeft = nearest(box.scrollLeft, zoom * news.x, boxWidth, boxWidth / 4);
    if (step) box.scrollTop = nearest(box.scrollTop, zoom * news.y, box.clientHeight, zoom * (under + 10));
  };
}

function stageOf({ began, ended, isDeadEnd, isRepeat }, step) {
  if (step < ended) return step < began ? "still to come" : "waiting";
  if (isRepeat) return "repeat";
  return isDeadEnd ? "dead end" : "done";
}

// The least scrolling that leaves a point in sight, with a margin round it.
function nearest(scroll, point, room, margin) {
  return Math.min(point - margin, Math.max(scroll, point + margin - room));
}

function describe({ item, call, stage = STAGES[0] }) {
  const gave = stage === "done" && call.result ? `, gave ${call.result}` : "";
  item.dataset.stage = stage;
  item.title = item.ariaLabel = `${call.text}: ${stage}${gave}`;
}

// A screen reader must not learn of the hidden calls either.
function showOnly(order, isShown) {
  const list = order[0].item.parentNode;
  list.hidden = !isShown(order[0]);
  list.closest(".tree").tabIndex = list.hidden ? 0 : -1; // an empty tree may still scroll
  for (const node of order) {
    node.item.hidden = !isShown(node);
    node.item.ariaSetSize = -1; // unknown
    node.item.ariaExpanded = node.children.some(isShown) || null;
  }
  if (!list.querySelector("[tabindex='0']:not([hidden])")) order[0].item.tabIndex = 0;
}

// An element over each marker carries its label, takes clicks, and is a tree to a screen reader.
function treeItems(order, title, characters, goToCall) {
  const list = Object.assign(element("div"), { role: "tree", ariaLabel: title });
  for (const node of order) {
    const siblings = node.parent?.children ?? [node];
    const item = (node.item = list.appendChild(element("div")));
    Object.assign(item, { role: "treeitem", tabIndex: node.parent ? -1 : 0, node });
    item.ariaLevel = node.level + 1;
    item.ariaPosInSet = siblings.indexOf(node) + 1;
    item.ariaSetSize = siblings.length;
    if (node.children.length) item.ariaExpanded = true;
    item.style.cssText = `left:${node.x}px; top:${node.y}px`;
    if (characters) item.append(element("span", node.label), element("span", node.result, "result"));
    describe(node);
  }
  walkByKeys(list, order, goToCall);
  return list;
}

function walkByKeys(list, order, goToCall) {
  list.onclick = ({ target }) => goToCall(target.closest("[role=treeitem]").node.id);
  list.onkeydown = (event) => {
    const { node } = event.target;
    const shown = order.filter(({ item }) => !item.hidden);
    const at = shown.indexOf(node);
    const ways = {
      ArrowDown: shown[at + 1], ArrowUp: shown[at - 1], Home: shown[0], End: shown.at(-1),
      ArrowRight: shown.find(({ parent }) => parent === node), ArrowLeft: node.parent, Enter: node,
    };
    if (!(event.key in ways) || event.shiftKey) return;
    event.preventDefault();
    if (event.key === "Enter") return goToCall(node.id);
    const next = ways[event.key] ?? node;
    node.item.tabIndex = -1;
    next.item.tabIndex = 0;
    next.item.focus();
  };
}

// A large tree labels the path to the current call, the calls on either side of it, and its own.
function tagsNear(current, width, isShown) {
  const siblings = current.parent?.children ?? [current];
  const at = siblings.indexOf(current);
  const rows = [current.children.slice(0, 4), siblings.slice(Math.max(0, at - 1), at + 2)];
  for (let node = current.parent; node && rows.length < 40; node = node.parent) rows.push([node]);
  return rows.flatMap((nodes) => tagsInRow(nodes.filter(isShown), nodes.includes(current) ? current : null, width));
}

// Labels go outwards from the middle of their row, so that none covers another.
function tagsInRow(nodes, current, width) {
  const middle = current ? nodes.indexOf(current) : nodes.length >> 1;
  const tags = nodes.map((node) => {
    const { label, stage, call } = node;
    const result = stage === "done" && call.result ? ` ↑${call.result.slice(0, 12)}` : "";
    const text = label + result + (result && call.result.length > 12 ? "…" : "");
    return { node, text, left: node.x + 9, size: text.length * LETTER + 6 };
  });
  for (let i = middle + 1; i < tags.length; i++) {
    tags[i].left = Math.max(tags[i].left, tags[i - 1].left + tags[i - 1].size + 4);
  }
  for (let i = middle - 1; i >= 0; i--) {
    const room = i + 1 === middle ? tags[middle].node.x - 9 : tags[i + 1].left - 4;
    tags[i].left = Math.min(tags[i].node.x - 9, room) - tags[i].size;
  }
  if (!tags.length) return [];
  const over = tags.at(-1).left + tags.at(-1).size - width;
  const shift = Math.max(-tags[0].left, Math.min(0, -over));
  return tags.map(({ node, text, left }) => {
    const tag = element("span", text);
    tag.dataset.near = node.stage;
    tag.style.cssText = `left:${left + shift}px; top:${node.y}px`;
    return tag;
  });
}
