// Marking runs a notebook as it stands, so its page shows no result of earlier code as standing.

const isProgress = (cell) => /^progress\(/.test(cell.original ?? "");

export class Assignment {
  #cells;
  #python;

  constructor(cells, python) {
    this.#cells = cells;
    this.#python = python;
    for (const cell of this.#code().filter((each) => each.answer || isProgress(each))) {
      cell.others = () => this.#above(cell);
    }
    this.refresh();
  }

  #code() {
    return this.#cells.all().filter(({ kind }) => kind === "code");
  }

  #above(cell) {
    const code = this.#code();
    return code.slice(0, code.indexOf(cell));
  }

  /** The total is of checks that have just been run. */
  toRunBefore(cell) {
    const above = isProgress(cell) ? this.#above(cell) : [];
    return above.flatMap((each) => (each.check ? [each, each.check] : []));
  }

  refresh() {
    for (const cell of this.#code()) {
      cell.refresh();
      // The set-up is long, and runs by itself.
      cell.box.classList.toggle("folded", cell.role === "setup" && !cell.isEdited);
    }
  }

  /** Tells Python that a deleted cell is empty, so that a check notices a helper that has gone. */
  forget({ id }) {
    this.#python.run({ id, source: "" });
    this.refresh();
  }
}
