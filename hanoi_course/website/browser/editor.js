// A code editor, made of CodeMirror's parts.

import * as parts from "./libraries.js";

const { Decoration, EditorState, EditorView, tags } = parts;

// The classes are Pygments', so one style sheet colours both stored and edited code.
const colours = parts.HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: [tags.string, tags.number], class: "s1" },
  { tag: tags.comment, class: "c1" },
]);

// A line that is too long goes on under its own indentation. See `--indent` in style.css.
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const marks = [];
  for (let number = 1; number <= doc.lines; number++) {
    const line = doc.line(number);
    const style = `--indent: ${parts.countColumn(line.text.match(/^\s*/)[0], 4)}`;
    marks.push(Decoration.line({ attributes: { style } }).range(line.from));
  }
  return Decoration.set(marks);
});

export class Editor {
  #view;
  #isBeingSet = false;
  #tabIndents = false;

  /** `onChange` hears of what the learner types, and not of what is put in `source`. */
  constructor(parent, { source, label, onChange, onRun, isPython = true }) {
    const run = () => {
      onRun();
      return true;
    };
    const keys = [
      { key: "Shift-Enter", run },
      { key: "Mod-Enter", run },
      {
        key: "Tab",
        run: (view) => this.#tabIndents && parts.indentMore(view),
        shift: (view) => this.#tabIndents && parts.indentLess(view),
      },
    ];
    const extensions = [
      parts.lineNumbers(),
      parts.history(),
      parts.indentUnit.of("    "),
      parts.indentOnInput(),
      parts.bracketMatching(),
      parts.syntaxHighlighting(colours),
      isPython ? parts.pythonLanguage : [],
      hangingIndents,
      EditorState.tabSize.of(4),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventObservers({
        keydown: (event) => this.#keyPressed(event.key),
        mousedown: () => (this.#tabIndents = true),
        blur: () => (this.#tabIndents = false),
      }),
      parts.keymap.of([...keys, ...parts.defaultKeymap, ...parts.historyKeymap]),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && !this.#isBeingSet) onChange();
      }),
    ];
    this.#view = new EditorView({ parent, doc: source, extensions });
  }

  // Tab passes through an editor that the learner hasn't begun to work in, or has left by Escape.
  #keyPressed(key) {
    if (key !== "Tab" && key !== "Shift") this.#tabIndents = key !== "Escape";
  }

  get source() {
    return this.#view.state.doc.toString();
  }

  set source(text) {
    if (text === this.source) return;
    this.#isBeingSet = true;
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      annotations: parts.isolateHistory.of("full"),
    });
    this.#isBeingSet = false;
  }

  focus() {
    this.#view.focus();
  }
}
