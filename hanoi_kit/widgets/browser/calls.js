// The views of a run's calls. Each builds itself in a box, and returns the function that shows
// a frame. `now` is that frame with its stack, top first, and the call that is running.

const FRAMES_SHOWN = 12;
const LETTER = 6.7; // the width of a label's character, in pixels
const STAGES = ["still to come", "waiting", "done", "running"];
const percent = (part) => `${100 * part}%`;

function* lineage(scene, call) {
  for (; call !== null; call = scene.calls[call].parent) yield call;
}

function withStack(scene, frame) {
  const stack = [...lineage(scene, frame.subject)].filter((i) => frame.step < scene.calls[i].ended);
  // A node of an explicit stack is popped first, and then makes its move.
  return { ...frame, stack, running: scene.isList ? frame.subject : (stack[0] ?? null) };
}

// Scroll a box, and never the page, just enough to show a part of it.
function reveal(box, part, margin) {
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  const beyond = (before, after) => (before < margin ? before - margin : Math.max(0, margin - after));
  box.scrollLeft += beyond(inner.left - outer.left, outer.left + box.clientWidth - inner.right);
  box.scrollTop += beyond(inner.top - outer.top, outer.top + box.clientHeight - inner.bottom);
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
    if (current) reveal(box, current, 0);
  };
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
    if (scene.isList) return "owes its move";
    const { line, code } = scene.calls[child];
    if (!line) return "waits for the call above";
    return `waits at line ${line}${code && !hasSource ? `: ${code}` : ""}`;
  }
  return ({ stack, subject, running, text, step, moment }) => {
    const cards = stack.slice(0, FRAMES_SHOWN).map((call, i) =>
      call === running && !scene.isList
        ? card(call, "running", "running", moment)
        : card(call, waiting(stack[i - 1]), "", moment),
    );
    if (subject !== null && subject !== stack[0]) {
      const ending = text.slice(scene.calls[subject].text.length + 1, -1);
      cards.unshift(card(subject, scene.isList ? "popped" : ending, "gone", moment));
    }
    const more = stack.length - FRAMES_SHOWN;
    if (more > 0) cards.push(element("li", `… and ${more} more below`));
    if (scene.hasMoments && step && moment === undefined) {
      cards.unshift(element("li", "Variables are kept only for the start of a long run.", "gone"));
    }
    box.firstChild.replaceChildren(...cards);
  };
}

function depthView(box, { depths, deepest, frames }) {
  const outline = depths.map((depth) => `V${deepest - depth}h1`).join("");
  box.innerHTML = `
    <p class="title">Depth over time<br><span></span></p>
    <div class="chart" aria-hidden="true">
      <svg viewBox="0 0 ${depths.length} ${deepest}" preserveAspectRatio="none">
        <path d="M0 ${deepest}${outline}V${deepest}"/>
      </svg><div id="cursor"></div>
    </div>`;
  const [words, cursor] = box.querySelectorAll("span, #cursor");
  return ({ step }) => {
    const tick = step - frames[0].step;
    cursor.style.left = percent((tick + 0.5) / depths.length);
    words.textContent = `${depths[tick]} now, ${deepest} at most`;
  };
}

// Python says where each call goes and what is written by it. To a screen reader this is a tree.
function treeView(box, scene, goToCall) {
  const { rows, characters, isChain } = scene.tree;
  const hasResults = scene.tree.nodes.some((node) => node[4]);
  const under = isChain || !characters ? 0 : hasResults ? 31 : 19; // room for the labels
  const row = under ? under + 11 : Math.max(15, Math.min(22, 160 / rows));
  const height = (rows - 1) * row + under + 20;
  const paper = element("div", "", characters ? (isChain ? "chain" : "labelled") : "bare");
  const marker = Math.max(3, Math.min(10, 1500 / scene.tree.nodes.length));
  paper.style.cssText = `height:${height}px; min-width:${characters * LETTER}px; --size:${marker}px`;

  const nodes = new Map();
  let edges = "";
  for (const [id, x, level, label, result] of scene.tree.nodes) {
    const call = scene.calls[id];
    const parent = nodes.get(call.parent);
    const y = 10 + level * row;
    const node = { id, call, x, y, level, label, parent, children: [], item: element("div") };
    nodes.set(id, node);
    parent?.children.push(node);
    if (parent) edges += `M${parent.x} ${parent.y + under}L${x} ${y}`;
    node.item.style.cssText = `left:${percent(x)}; top:${y}px`;
    if (characters) node.item.append(element("span", label), element("span", result, "result"));
  }
  const order = [...nodes.values()];
  const list = Object.assign(element("div"), { role: "tree", ariaLabel: scene.tree.title });
  const tags = Object.assign(element("div", "", "tags"), { ariaHidden: true });
  for (const node of order) {
    const siblings = node.parent?.children ?? [node];
    Object.assign(node.item, { role: "treeitem", tabIndex: node === order[0] ? 0 : -1, node });
    node.item.ariaLevel = node.level + 1;
    node.item.ariaPosInSet = siblings.indexOf(node) + 1;
    node.item.ariaSetSize = siblings.length;
    if (node.children.length) node.item.ariaExpanded = true;
    list.append(node.item);
  }
  paper.innerHTML = `<svg viewBox="0 0 1 ${height}" preserveAspectRatio="none" aria-hidden="true">
    <path d="${edges}"/></svg>`;
  paper.append(list, tags);
  box.replaceChildren(paper);
  walkByKeys(list, order, goToCall);

  return ({ step, running, subject }) => {
    // A helper has no node, so its caller stands for it.
    const current = nodes.get([...lineage(scene, running)].find((i) => nodes.has(i)));
    for (const node of order) {
      const { began, ended, text, result } = node.call;
      const stage = STAGES[node === current ? 3 : step < began ? 0 : step < ended ? 1 : 2];
      if (stage === node.stage) continue;
      node.stage = node.item.dataset.stage = stage;
      const gave = stage === "done" && result ? `, gave ${result}` : "";
      node.item.title = `${text}: ${stage}${gave}`;
      node.item.ariaLabel = node.item.title;
    }
    if (!characters) tags.replaceChildren(...tagsNear(current ?? order[0], paper.clientWidth));
    const news = nodes.get(subject) ?? current;
    if (news) reveal(box, news.item, Math.min(under + 20, box.clientHeight / 3));
  };
}

function walkByKeys(list, order, goToCall) {
  list.onclick = ({ target }) => goToCall(target.closest("[role=treeitem]").node.id);
  list.onkeydown = (event) => {
    const { node } = event.target;
    const at = order.indexOf(node);
    const ways = {
      ArrowDown: order[at + 1], ArrowUp: order[at - 1], Home: order[0], End: order.at(-1),
      ArrowRight: node.children[0], ArrowLeft: node.parent, Enter: node,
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
function tagsNear(current, width) {
  const siblings = current.parent?.children ?? [current];
  const at = siblings.indexOf(current);
  const rows = [current.children.slice(0, 4), siblings.slice(Math.max(0, at - 1), at + 2)];
  for (let node = current.parent; node && rows.length < 40; node = node.parent) rows.push([node]);
  return rows.flatMap((nodes) => tagsInRow(nodes, nodes.includes(current) ? current : null, width));
}

// Labels go outwards from the middle of their row, so that none covers another.
function tagsInRow(nodes, current, width) {
  const middle = current ? nodes.indexOf(current) : nodes.length >> 1;
  const tags = nodes.map((node) => {
    const { label, stage, call } = node;
    const result = stage === "done" && call.result ? ` ↑${call.result.slice(0, 12)}` : "";
    const text = label + result + (result && call.result.length > 12 ? "…" : "");
    return { node, text, left: node.x * width + 9, size: text.length * LETTER + 6 };
  });
  for (let i = middle + 1; i < tags.length; i++) {
    tags[i].left = Math.max(tags[i].left, tags[i - 1].left + tags[i - 1].size + 4);
  }
  for (let i = middle - 1; i >= 0; i--) {
    const room = i + 1 === middle ? tags[middle].node.x * width - 9 : tags[i + 1].left - 4;
    tags[i].left = Math.min(tags[i].node.x * width - 9, room) - tags[i].size;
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
