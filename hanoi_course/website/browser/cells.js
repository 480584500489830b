// One cell on the page: its editor, its buttons, and what it shows.

import { Editor } from "./editor.js";
import { button, element } from "./elements.js";

const OUT_OF_DATE = "Out of date: this is from before the code was changed.";

// For the cells that are not the lesson's. Only those of kind "code" are run unasked.
const CAPTIONS = {
  code: "Your cell",
  markdown: "Your note",
  copy: "Another version of yours, kept so that nothing is lost",
};

export class Cell {
  #editor;
  #run;
  #reset;
  #note = element("p", { className: "cell-note", role: "status" });
  #staleNote = element("p", { className: "out-of-date", hidden: true }, OUT_OF_DATE);
  #stored; // the output that the lesson came with, which a prediction holds back until it is run
  #shownFor; // the code that gave what is shown, as `#code()` has it

  previous; // what the learner had before they reset the cell
  isUnsaved = false;
  answer; // of a check, the cell that it checks
  check; // of an answer, the cell that checks it
  others = () => []; // further cells that its result may rest on

  /**
   * `facts` are { name, id, kind, at, order, label, original, role, exercise, tags }.
   * `name` is what the cell is stored under, and only a lesson's cell has an `original`.
   * `page` is told of `run`, `changed`, `addBelow` and `remove`.
   */
  constructor(box, facts, page) {
    Object.assign(this, { role: "", tags: [] }, facts);
    this.box = box;
    this.output = box.querySelector(".outputs") ?? element("div", { className: "outputs" });
    this.#stored = [...(box.querySelector("template")?.content ?? this.output).children];

    const input = element("div", { className: "editor" });
    this.#editor = new Editor(input, {
      source: this.original ?? "",
      label: this.label ?? CAPTIONS[this.kind],
      isPython: this.kind !== "markdown",
      onChange: () => page.changed(this),
      onRun: () => this.kind !== "markdown" && page.run(this),
    });
    box.querySelector(".source")?.remove();
    box.prepend(input, this.#buttons(page), this.#note);
    if (this.isOwn) box.append(this.output);
    this.output.before(this.#staleNote);
  }

  #buttons(page) {
    this.#run = button("Run", () => page.run(this));
    this.#run.className = "run";
    this.#run.hidden = this.kind === "markdown";
    this.#reset = button("Reset", () => {
      this.#resetOrUndo();
      page.changed(this);
    });
    const add = button("Add a cell", () => page.addBelow(this));
    const own = [
      button("Delete", () => page.remove(this)),
      element("span", {}, CAPTIONS[this.kind] ?? CAPTIONS.copy),
    ];
    const rest = this.isOwn ? own : [this.#reset];
    return element("div", { className: "cell-buttons" }, this.#run, add, ...rest);
  }

  get isOwn() {
    return this.original === undefined;
  }

  get isEdited() {
    return this.source !== this.original;
  }

  get source() {
    return this.#editor.source;
  }

  set source(text) {
    this.#editor.source = text;
  }

  focus() {
    this.#editor.focus();
  }

  #resetOrUndo() {
    const undone = this.previous;
    this.previous = this.isEdited ? this.source : undefined;
    this.source = this.isEdited ? this.original : undone;
  }

  // A check's result depends on its answer too.
  #code() {
    const edited = this.others().filter((cell) => cell.isEdited && cell.source.trim());
    return JSON.stringify([this.source, this.answer?.source, ...edited.map((cell) => cell.source)]);
  }

  #originalCode() {
    return JSON.stringify([this.original, this.answer?.original]);
  }

  /** Brings the buttons and the note into line with the code. */
  refresh() {
    this.#reset.textContent = this.isEdited ? "Reset" : "Undo the reset";
    this.#reset.hidden = !this.isEdited && this.previous === undefined;
    const isStale = this.#code() !== (this.#shownFor ?? this.#originalCode());
    this.#staleNote.hidden = !isStale || !this.output.hasChildNodes();
  }

  /** The state is "waiting", "running" or "". */
  showState(state) {
    this.box.dataset.state = state;
    this.#run.textContent = { waiting: "Waiting…", running: "Running…" }[state] ?? "Run";
  }

  say(...words) {
    this.#note.replaceChildren(...words);
  }

  /** Makes room for the output of the code as it now stands. */
  clearOutput() {
    this.#shownFor = this.#code();
    this.output.replaceChildren();
    this.refresh();
  }

  /** Where something stands in for a figure, the lesson's own stays too, if it still applies. */
  keepStoredFigure() {
    if (this.isEdited || !this.output.querySelector(".hanoi-instead")) return;
    this.output.prepend(...this.#stored.filter((each) => each.querySelector("img")));
  }

  /** The code could not run here, so the cell goes back to what the lesson came with. */
  showNeedOfJupyter(library) {
    if (this.#stored.length) {
      this.#shownFor = undefined;
      this.output.replaceChildren(...this.#stored);
    }
    const outcome = this.#stored.length
      ? "Below is the lesson's stored result, and changing it takes Jupyter."
      : "Running it takes Jupyter.";
    this.say(`This cell needs ${library}, which this page doesn't have. ${outcome}`);
  }
}
