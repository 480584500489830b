// A page's cells, in order, kept in step with what is stored.

import { Cell } from "./cells.js";
import { element } from "./elements.js";
import { labelOf } from "./notebook_file.js";
import { storedCells } from "./storage.js";

const newId = () => `own-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

export class CellList {
  #records;
  #page;
  #cells = new Map(); // by name
  #seen = new Map(); // by name, each record as this tab last read or wrote it
  #places = new Map(); // by name, the element of each of the lesson's cells, text included

  /** `page` is as for a Cell. */
  constructor(lesson, notebook, page) {
    this.#records = storedCells(lesson);
    this.#page = page;
    for (const box of document.querySelectorAll(".cell[data-name]")) {
      const stored = notebook.cells.find(({ id }) => id === box.dataset.id);
      this.#places.set(box.dataset.name, box);
      if (stored.cell_type === "code") this.#addLessonCell(box, stored);
    }
    for (const check of this.all().filter(({ role }) => role === "check")) {
      check.answer = this.all().find((c) => c.role === "answer" && c.exercise === check.exercise);
      if (check.answer) check.answer.check = check;
    }
    this.load();
  }

  #addLessonCell(box, { id, source, metadata }) {
    const { role = "", exercise } = labelOf({ metadata });
    const name = box.dataset.name;
    const label = role === "answer"
      ? `Your answer to ${exercise}`
      : `Code cell ${this.#cells.size + 1}`;
    const place = { name, id, at: name, order: 0 };
    const facts = {
      kind: "code",
      label,
      original: source,
      role,
      exercise,
      tags: metadata.tags ?? [],
    };
    this.#cells.set(name, new Cell(box, { ...place, ...facts }, this.#page));
  }

  /** From the top of the page down. */
  all() {
    const byBox = new Map([...this.#cells.values()].map((cell) => [cell.box, cell]));
    return [...document.querySelectorAll(".cell")].flatMap((box) => byBox.get(box) ?? []);
  }

  /** The name of the lesson's cell that has this id. */
  nameOf(id) {
    return [...this.#places].find(([, box]) => box.dataset.id === id)?.[0] ?? "";
  }

  /** Takes in what was stored since this tab last looked, by an earlier visit or another tab. */
  load() {
    const records = this.#records.all();
    for (const name of new Set([...records.keys(), ...this.#seen.keys()])) {
      const record = records.get(name) ?? null;
      const cell = this.#cells.get(name);
      if (this.#isAsSeen(name, record)) continue;
      if (cell?.isUnsaved) this.save(cell);
      else this.#show(name, record);
    }
    this.#cells.forEach((cell) => cell.refresh());
  }

  #isAsSeen(name, record) {
    return JSON.stringify(record) === JSON.stringify(this.#seen.get(name) ?? null);
  }

  #show(name, record) {
    this.#seen.set(name, record);
    const cell = this.#cells.get(name) ?? (record && this.#addOwnCell(name, record));
    if (!cell) return;
    if (!record && cell.isOwn) return this.#drop(cell);
    cell.source = record?.source ?? cell.original;
    cell.previous = record?.previous;
    // Work on a cell that the lesson no longer has may have been reset, and must still be seen.
    if (cell.isOwn && record.previous !== undefined) cell.source = record.previous;
  }

  save(cell) {
    const { name, source, kind, at, order } = cell;
    const stored = this.#records.get(name);
    // Another tab wrote here, and this one has not heard yet.
    if (stored && stored.source !== source && !this.#isAsSeen(name, stored)) {
      this.add({ source: stored.source, kind: "copy" }, cell, -1);
    }
    if (cell.isEdited) cell.previous = undefined;
    const { previous } = cell;
    const isWork = cell.isEdited || previous !== undefined;
    const record = isWork ? { source, kind, at, order, previous } : null;
    cell.isUnsaved = !this.#records.set(name, record);
    this.#seen.set(name, cell.isUnsaved ? stored : record);
    cell.refresh();
    cell.check?.refresh();
  }

  /** A new cell, next below `beside` if `side` is 1 and next above if it is -1. */
  add({ source, kind }, beside, side) {
    const { at } = beside;
    const orders = this.all().flatMap((cell) => (cell.at === at ? cell.order : []));
    const gaps = [0, ...orders].map((order) => (order - beside.order) * side);
    const order = beside.order + (side * Math.min(2, ...gaps.filter((gap) => gap > 0))) / 2;
    const cell = this.#addOwnCell(newId(), { kind, at, order });
    cell.source = source;
    this.save(cell);
    return cell;
  }

  #addOwnCell(name, { kind, at, order }) {
    const wasTheLessons = !name.startsWith("own-");
    const facts = { name, id: wasTheLessons ? newId() : name, at, order };
    const box = element("div", { className: "cell code own" });
    const cell = new Cell(box, { ...facts, kind: wasTheLessons ? "copy" : kind }, this.#page);
    this.#putInPlace(cell);
    this.#cells.set(name, cell);
    return cell;
  }

  // If its place has changed, a cell goes to the one with the same id, or else to the end.
  #putInPlace(cell) {
    const place = this.#places.get(cell.at) ?? this.#places.get(this.nameOf(cell.at.split(" ")[0]));
    const isAbove = cell.order <= 0;
    const group = this.all().filter((c) => c.isOwn && c.at === cell.at && c.order <= 0 === isAbove);
    const next = group.find(({ order }) => order > cell.order);
    if (next) next.box.before(cell.box);
    else if (group.length) group.at(-1).box.after(cell.box);
    else if (!place) document.querySelector(".cells").append(cell.box);
    else if (isAbove) place.before(cell.box);
    else place.after(cell.box);
  }

  remove(cell) {
    if (this.#isAsSeen(cell.name, this.#records.get(cell.name))) this.#records.set(cell.name, null);
    this.#seen.delete(cell.name);
    this.#drop(cell);
  }

  #drop(cell) {
    cell.box.remove();
    this.#cells.delete(cell.name);
  }
}
