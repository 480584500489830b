// A learner's work, in localStorage. Each cell and each result is a record under a key of its
// own, so tabs that work on different cells never write to the same place.

const FORMAT = 1;
const SITE = new URL("..", import.meta.url).pathname; // one host may serve several sites

const CANNOT_STORE = "This browser is not keeping your work, as its storage is blocked or full. " +
  "Download the notebook before you leave.";
const CANNOT_READ = "Some work in this browser is damaged, or from a newer version of this site. " +
  "It is not shown, and is left as it is.";

const unsaved = new Set(); // the keys whose last write failed
let isBlocked = false;
let hasUnreadable = false;

/** What the learner must be told about their work, or "". */
export function storageWarning() {
  if (isBlocked || hasUnsavedWork()) return CANNOT_STORE;
  return hasUnreadable ? CANNOT_READ : "";
}

export function hasUnsavedWork() {
  return unsaved.size > 0;
}

/** Records of one kind, by name. One that can't be read is never written over or removed. */
export class Records {
  #prefix;
  #isWhole;

  constructor(kind, isWhole) {
    this.#prefix = `hanoi-kit ${SITE} ${kind} `;
    this.#isWhole = isWhole;
  }

  all() {
    const records = new Map();
    try {
      for (const key of Object.keys(localStorage).sort()) {
        const record = key.startsWith(this.#prefix) && this.#read(key);
        if (record) records.set(key.slice(this.#prefix.length).replace(/~+$/, ""), record);
      }
    } catch {
      isBlocked = true;
    }
    return records;
  }

  get(name) {
    try {
      return this.#read(this.#keyFor(name));
    } catch {
      isBlocked = true;
      return null;
    }
  }

  /** Stores the record, or removes it if it is null. Returns whether that worked. */
  set(name, record) {
    unsaved.delete(this.#prefix + name);
    try {
      const key = this.#keyFor(name);
      if (record) localStorage.setItem(key, JSON.stringify({ format: FORMAT, ...record }));
      else localStorage.removeItem(key);
      return true;
    } catch {
      unsaved.add(this.#prefix + name);
      return false;
    }
  }

  // Where an unreadable record has the key, ours goes beside it.
  #keyFor(name) {
    let key = this.#prefix + name;
    while (localStorage.getItem(key) !== null && !this.#read(key)) key += "~";
    return key;
  }

  #read(key) {
    const text = localStorage.getItem(key);
    if (text === null) return null;
    try {
      const { format, ...record } = JSON.parse(text);
      if (format === FORMAT && this.#isWhole(record)) return record;
    } catch {
      // It is damaged, which is told below.
    }
    hasUnreadable = true;
    return null;
  }
}

const areStrings = (...values) => values.every((value) => typeof value === "string");

/**
 * A lesson's cells that the learner changed or added: { source, kind, at, order, previous }.
 * `at` is the name of a lesson's cell, and `order` is below 0 for above it, and above 0 for below.
 */
export function storedCells(lesson) {
  const isWhole = ({ source, kind, at, order, previous = "" }) =>
    areStrings(source, kind, at, previous) && Number.isFinite(order);
  return new Records(`cell ${encodeURIComponent(lesson)}`, isWhole);
}

/** The results of checks, in the whole site. */
export class StoredProgress {
  #records = new Records("progress", ({ exercise, lesson, status, score, time }) => {
    return areStrings(exercise, lesson, status) && score >= 0 && score <= 1 && time > 0;
  });
  #inThisTab = new Map(); // what could not be stored

  /** With the newest last. */
  entries() {
    const records = [...new Map([...this.#records.all(), ...this.#inThisTab]).values()];
    return records.sort((a, b) => a.time - b.time).map(({ time, ...entry }) => entry);
  }

  add({ exercise, lesson, status, score }) {
    const name = JSON.stringify([lesson, exercise]);
    const record = { exercise, lesson, status, score, time: Date.now() };
    if (this.#records.set(name, record)) this.#inThisTab.delete(name);
    else this.#inThisTab.set(name, record);
  }
}
