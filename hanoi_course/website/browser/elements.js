// Makes the page's own elements. Strings among the children are always text, never HTML.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(words, onclick) {
  return element("button", { type: "button", onclick }, words);
}
