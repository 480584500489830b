// What the pages use of other people's code. Deno bundles it as `live/libraries.js`.
// After changing a version, run `deno cache --lock=deno.lock libraries.js` in this folder.

export {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "npm:@codemirror/commands@6.11.2";
export { pythonLanguage } from "npm:@codemirror/lang-python@6.2.1";
export {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "npm:@codemirror/language@6.13.1";
export { countColumn, EditorState } from "npm:@codemirror/state@6.7.6";
export { Decoration, EditorView, keymap, lineNumbers } from "npm:@codemirror/view@6.44.5";
export { tags } from "npm:@lezer/highlight@1.2.5";
export { default as DOMPurify } from "npm:dompurify@3.5.2";
