// Shows what a cell sends. Learners' code can forge any output, so none of it is trusted.

import { DOMPurify } from "./libraries.js";
import { showView } from "./views.js";

// What the kit's own HTML uses, and no more. No attribute can name a script, an id or a host.
const ALLOWED = {
  ALLOWED_TAGS: `a b br code details div em i img mark p pre small span strong summary
    table tbody td th thead tr svg circle g path rect text tspan`.split(/\s+/),
  ALLOWED_ATTR: `alt class href role scope src style tabindex width height viewBox
    d x y dy cx cy r rx fill font-size text-anchor
    stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity stroke-width`.split(/\s+/),
  ALLOW_DATA_ATTR: false,
  RETURN_DOM_FRAGMENT: true,
};
const LOADS_NOTHING = /^(?!.*(url|image|src|\\))/is;
const ALLOWED_VALUES = {
  class: /^(hanoi-[a-z]+ ?)+$/, // the page's own classes have a look and a meaning
  href: /^(\.\.\/)*\w[\w/-]*\.html$/,
  src: /^data:image\/svg\+xml;base64,/,
  tabindex: /^0$/,
  style: LOADS_NOTHING,
  fill: LOADS_NOTHING,
  stroke: LOADS_NOTHING,
};

const purifier = DOMPurify(window);
purifier.addHook("uponSanitizeAttribute", (_node, attribute) => {
  const pattern = ALLOWED_VALUES[attribute.attrName];
  if (pattern instanceof RegExp && !pattern.test(attribute.attrValue)) attribute.keepAttr = false;
});

const styles = new URL("outputs.css", import.meta.url);
document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: styles }));

function addBox(container, tag, kind) {
  return container.appendChild(Object.assign(document.createElement(tag), { className: `shown shown-${kind}` }));
}

// Prints arrive in pieces, which join up in one box.
function showText(container, kind, text) {
  const last = container.lastElementChild;
  const goesOn = kind.startsWith("std") && last?.matches(`.shown-${kind}`);
  const box = goesOn ? last : addBox(container, "pre", kind);
  if (kind === "error") text.split(/^/m).forEach((line) => addLine(box, line));
  else box.append(text);
  requestAnimationFrame(() => letKeysScroll(box));
}

// A long line goes on further in than it began.
function addLine(box, text) {
  const line = Object.assign(document.createElement("span"), { className: "shown-line", textContent: text });
  line.style.setProperty("--hang", `${Math.min(text.search(/[^ ]|$/), 16) + 2}ch`);
  box.append(line);
}

function letKeysScroll(box) {
  if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) box.tabIndex = 0;
}

function showHtml(container, html) {
  const box = addBox(container, "div", "html");
  box.append(purifier.sanitize(html, ALLOWED));
  requestAnimationFrame(() => [box, ...box.querySelectorAll("div:has(> img)")].forEach(letKeysScroll));
}

// Adds one output to the end of `container`. One of no known shape is left out.
export function showOutput(container, output, python) {
  const { type, name, text, html } = output ?? {};
  if (type === "html" && typeof html === "string") return showHtml(container, html);
  if (type === "view") {
    const box = addBox(container, "div", "view");
    return showView(box, output, python, (inner) => showOutput(box, inner, python));
  }
  if (typeof text !== "string") return;
  if (type === "stream") showText(container, name === "stderr" ? "stderr" : "stdout", text);
  if (type === "text" || type === "error") showText(container, type, text);
}
