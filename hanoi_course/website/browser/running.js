// Runs cells one after another, each after the cells above that it needs.

import { element } from "./elements.js";
import { showOutput } from "./outputs.js";

const STOPPED = "Stopped. Your code is as you left it.";

const forPython = ({ id, source, role, tags }) => ({ id, source, role, tags });

export class Runner {
  #python;
  #cells;
  #waiting = [];
  #current = null;
  #stops = 0;

  constructor(python, cells) {
    this.#python = python;
    this.#cells = cells;
  }

  /** Resolves when nothing is left to run, or at once if a run is already under way. */
  async run(cells) {
    for (const cell of cells.filter((each) => !this.#waiting.includes(each))) {
      this.#waiting.push(cell);
      if (cell !== this.#current) cell.showState("waiting");
    }
    while (!this.#current && this.#waiting.length) {
      const cell = (this.#current = this.#waiting.shift());
      try {
        await this.#runWithNeeds(cell);
      } catch (error) {
        cell.say(`This was not run. ${error.message}`);
      }
      cell.showState("");
      this.#current = null;
    }
  }

  stop() {
    this.#stops += 1;
    this.#waiting.splice(0).forEach((cell) => cell.showState(""));
    this.#python.stop();
  }

  async #runWithNeeds(cell) {
    if (!cell.box.isConnected) return; // it was deleted while it waited
    const stops = this.#stops;
    const all = this.#cells.all();
    const above = all.slice(0, all.indexOf(cell)).filter(({ kind }) => kind === "code");
    const ids = await this.#python.cellsToRunFirst(above.map(forPython), forPython(cell));
    cell.say();
    for (const needed of above.filter(({ id }) => ids.includes(id))) {
      if (stops !== this.#stops) return;
      const status = await this.#runOne(needed, needed.tags.includes("unrun"));
      if (status === "ok" || status === "needs-jupyter") continue;
      if (status === "error" && needed.tags.includes("raises-exception")) continue;
      const link = element(
        "a",
        { href: "#", onclick: () => (needed.focus(), false) },
        "a cell above",
      );
      const isRun = status === "error" && needed !== cell.answer;
      cell.say(
        isRun ? "This needs " : "This was not run. It needs ",
        link,
        ", which did not finish.",
      );
      if (!isRun) return cell.clearOutput();
    }
    if (stops !== this.#stops) return;
    const status = await this.#runOne(cell, false);
    if (status !== "ok" && this.#waiting[0] === cell.check && cell.check) {
      // The check would be of an earlier answer.
      this.#waiting.shift().showState("");
      cell.check.clearOutput();
      cell.check.say("This was not run, since the answer's cell did not finish.");
    }
  }

  // A prediction that is run only for its names must not give its result away.
  async #runOne(cell, isQuiet) {
    const { style } = cell.output;
    style.minHeight = `${cell.output.offsetHeight}px`; // so that the page doesn't jump meanwhile
    cell.showState("running");
    if (cell !== this.#current) cell.say();
    if (!isQuiet) cell.clearOutput();
    const drawn = []; // a player is drawn only once its script has arrived
    const { status, needs } = await this.#python.run(forPython(cell), (output) => {
      const isError = output.type === "error" && !cell.tags.includes("raises-exception");
      if (!isQuiet || isError) drawn.push(showOutput(cell.output, output, this.#python));
    });
    await Promise.all(drawn);
    if (status === "ok") cell.keepStoredFigure();
    if (status === "needs-jupyter" && !isQuiet) cell.showNeedOfJupyter(needs);
    if (status === "stopped") cell.say(STOPPED);
    style.minHeight = "";
    cell.showState(this.#waiting.includes(cell) ? "waiting" : "");
    cell.refresh();
    return status;
  }
}
