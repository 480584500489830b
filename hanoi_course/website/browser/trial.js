// Tries a visitor's code and shows what came of it, for the playground and the front page.

import { element } from "./elements.js";
import { showOutput } from "./outputs.js";
import { Python } from "./python.js";
import { StatusBar } from "./status_bar.js";

export class Trial {
  bar = new StatusBar(() => this.#python?.stop());
  #python;
  #outputs = document.querySelector(".outputs");
  #staleNote = document.querySelector(".out-of-date");
  #inputs;
  #shownFor;
  #latest = 0; // the number of the only run that may still show anything

  /** `inputs()` gives the code and the call as they now stand. */
  constructor(inputs) {
    this.#inputs = inputs;
    this.#shownFor = JSON.stringify(inputs());
  }

  /** Starts to load Python. That runs none of the visitor's code. */
  prepare() {
    this.#python ??= new Python({ onState: (state) => this.bar.show(state) });
  }

  /** The task is one of those in `in_browser/playground.py`. */
  async run(task) {
    this.prepare();
    this.clear();
    this.#python.stop();
    const number = this.#latest;
    const show = (output) => number === this.#latest && showOutput(this.#outputs, output, this.#python);
    const { code, call } = this.#inputs();
    const texts = [code, call, task].map((text) => JSON.stringify(text)); // Python reads these too
    const source = `from hanoi_course.in_browser.playground import examine\nexamine(${texts})`;
    const { status } = await this.#python.run({ id: "trial", source }, show);
    if (number !== this.#latest) return;
    if (status === "stopped") {
      this.#outputs.append(element("p", { className: "cell-note" }, "Stopped. Your code is as you left it."));
    }
    this.refresh();
  }

  clear() {
    this.#latest += 1;
    this.#shownFor = JSON.stringify(this.#inputs());
    this.#outputs.replaceChildren();
    this.refresh();
  }

  refresh() {
    const isStale = JSON.stringify(this.#inputs()) !== this.#shownFor;
    this.#staleNote.hidden = !isStale || !this.#outputs.hasChildNodes();
  }
}
