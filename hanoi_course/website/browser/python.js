// The page's side of Python: it starts a worker, queues requests, and replaces a worker that ends.
// The learner's code can post anything from there, so every message is checked.
import { files, restOfLibrary } from "./python_names.js";

const BATCH_MS = 50; // how long printed text is gathered before it is shown
const MAX_MESSAGES = 20_000; // for one request: far more than worker.js ever sends
const MAX_TEXT = 200_000; // characters in a value or an error
const STATUSES = ["ok", "error", "needs-jupyter"];
const RESTARTED = "Python has started again. A cell will first run what it needs from above.";
const DEATHS = {
  stack: "RecursionError: calls or data went deeper than this browser allows.",
  memory: "Python ran out of memory.",
  other: "Python stopped working.",
};

const address = (name) => new URL(name, import.meta.url).href;
const isText = (...values) => values.every((value) => typeof value === "string");

export class Python {
  #options;
  #worker = null;
  #state = null;
  #queue = []; // requests that have not been sent
  #current = null; // the one that the worker has
  #ended = new Map(); // the source of each cell that was stopped or that ended a worker, by id
  #notes = new Map(); // what to tell a cell when it next runs, by id

  constructor(options) {
    this.#options = options;
    this.#start();
  }

  /** Resolves with { status, needs }. It never rejects. */
  async run({ id, source }, onOutput = () => {}) {
    const outputs = new Outputs(onOutput);
    if (this.#notes.has(id)) onOutput(stderr(this.#notes.get(id)));
    this.#notes.delete(id);
    this.#ended.delete(id);
    try {
      const message = () => ({ run: { id, source }, progress: this.#options.progress?.() ?? [] });
      const { status, needs } = await this.#request(message, outputs, { id, source });
      if (!STATUSES.includes(status)) return { status: "error" };
      return status === "needs-jupyter" ? { status, needs: String(needs) } : { status };
    } catch (error) {
      if (error.status !== "stopped") outputs.add({ type: "error", text: error.message });
      return { status: error.status ?? "error" };
    } finally {
      outputs.flush();
    }
  }

  /** The ids of the cells above that `cell` needs, in order. It rejects if Python is stopped. */
  async cellsToRunFirst(above, cell) {
    const plain = ({ id, source }) => ({ id, source });
    const ids = await this.#request(() => ({ above: above.map(plain), cell: plain(cell) })).catch(
      (error) => {
        if (error.status === "stopped") throw error;
        return []; // running the cell will say what is wrong
      },
    );
    const needed = above.filter(({ id }) => Array.isArray(ids) && ids.includes(id));
    const ended = needed.filter(({ id, source }) => this.#ended.get(id) === source);
    const note = ended.map(notRunAgain).join("");
    for (const { id } of [...needed, cell]) this.#notes.delete(id);
    if (note) {
      // Any cell after it may fail for want of it, and the page then goes no further.
      const later = needed.slice(needed.indexOf(ended[0])).filter((each) => !ended.includes(each));
      for (const { id } of [...later, cell]) this.#notes.set(id, note);
    }
    return needed.filter((each) => !ended.includes(each)).map(({ id }) => id);
  }

  ask(view, message) {
    return this.#request(() => ({ view, message }));
  }

  stop() {
    const error = failure("stopped", "Python was stopped.");
    if (this.#state === "running") this.#replace(error);
    else this.#dropQueue(error);
  }

  /** As `stop`, but an idle Python forgets its variables too. */
  restart() {
    if (this.#state === "ready") this.#replace();
    else this.stop();
  }

  #request(message, outputs, cell) {
    return new Promise((resolve, reject) => {
      this.#queue.push({ message, outputs, cell, resolve, reject, heard: 0 });
      if (this.#state === "failed") this.#start();
      else this.#next();
    });
  }

  #start() {
    // A worker from a blob inherits the page's Content-Security-Policy.
    const script = `onmessage = ({ data }) => import(${JSON.stringify(address("worker.js"))}).then(
      ({ receive }) => receive(data),
      (error) => postMessage({ error: String(error) }),
    );`;
    const blob = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = (this.#worker = new Worker(blob, { type: "module" }));
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data ?? {});
    worker.onerror = ({ message }) => worker === this.#worker && this.#died(String(message));
    const start = { notebook: this.#options.notebook ?? "", restOfLibrary };
    for (const [key, name] of Object.entries(files)) start[key] = address(name);
    this.#current = { resolve: () => URL.revokeObjectURL(blob), reject() {}, heard: 0 };
    this.#setState("loading");
    worker.postMessage({ start });
  }

  #next() {
    if (this.#current) return;
    this.#current = this.#queue.shift() ?? null;
    this.#setState(this.#current ? "running" : "ready");
    if (this.#current) this.#worker.postMessage(this.#current.message());
  }

  #receive(data) {
    const request = this.#current;
    if (!request) return;
    if (request.heard++ > MAX_MESSAGES) return this.#died("");
    if (data.output) return request.outputs?.add(data.output);
    if (data.progress) return this.#progress(data.progress);
    if (data.result?.status === "out-of-memory") return this.#died("MemoryError");
    if (data.error && (data.fatal || this.#state === "loading")) {
      return this.#died(String(data.error));
    }
    if (data.error) request.reject(failure("error", String(data.error)));
    else if ("result" in Object(data)) request.resolve(data.result ?? {});
    else return;
    this.#current = null;
    this.#next();
  }

  #progress({ exercise, lesson, status, score }) {
    if (isText(exercise, lesson, status) && typeof score === "number" && score >= 0 && score <= 1) {
      this.#options.onProgress?.({ exercise, lesson, status, score });
    }
  }

  #died(cause) {
    if (this.#state === "loading") {
      this.#worker.terminate();
      this.#worker = this.#current = null;
      this.#setState("failed");
      const advice = "Python could not be loaded. Check your connection, and reload the page.";
      return this.#dropQueue(failure("died", `${advice}\n${cause}`));
    }
    let death = DEATHS.other;
    if (/call stack|too much recursion|stack overflow/i.test(cause)) death = DEATHS.stack;
    else if (/MemoryError|out of memory/i.test(cause)) death = DEATHS.memory;
    this.#replace(failure("died", `${death}\n${RESTARTED}`));
  }

  #replace(error) {
    const { cell, reject } = this.#current ?? {};
    if (cell) this.#ended.set(cell.id, cell.source);
    this.#worker.terminate();
    reject?.(error);
    this.#dropQueue(failure("stopped", "Python was stopped."));
    this.#start();
  }

  #dropQueue(error) {
    for (const request of this.#queue.splice(0)) request.reject(error);
  }

  #setState(state) {
    if (state === this.#state) return;
    this.#state = state;
    this.#options.onState?.(state);
  }
}

/** Passes on the outputs that have the right shape, with printed text in batches. */
class Outputs {
  #printed = null;
  #timer;

  constructor(show) {
    this.show = show;
  }

  add({ type, name, text, html, id, kind, state }) {
    if (type === "stream" && isText(text)) {
      return this.#print(name === "stderr" ? name : "stdout", text);
    }
    this.flush();
    if ((type === "text" || type === "error") && isText(text)) {
      this.show({ type, text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text });
    } else if (type === "html" && isText(html)) {
      this.show({ type, html });
    } else if (type === "view" && isText(kind)) {
      this.show({ type, id, kind, state });
    }
  }

  #print(name, text) {
    if (this.#printed?.name !== name) {
      this.flush();
      this.#printed = { type: "stream", name, text: "" };
      this.#timer = setTimeout(() => this.flush(), BATCH_MS);
    }
    this.#printed.text += text;
  }

  flush() {
    clearTimeout(this.#timer);
    const printed = this.#printed;
    this.#printed = null;
    if (printed) this.show(printed);
  }
}

function failure(status, message) {
  return Object.assign(new Error(message), { status });
}

function stderr(text) {
  return { type: "stream", name: "stderr", text };
}

function notRunAgain({ source }) {
  const first = source.trim().split("\n")[0].slice(0, 60);
  return (
    `This needs the cell above that begins "${first}". That cell did not finish last time, ` +
    "so it was not run again. Change it, or run it yourself.\n"
  );
}
