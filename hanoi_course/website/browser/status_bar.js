// The bar that stays in view: what Python is doing, the Stop button, and any warning.

const WORDS = {
  loading: "Loading Python…",
  ready: "Python is ready",
  running: "Running…",
  failed: "Python could not be loaded. Check your connection, and reload the page.",
};

export class StatusBar {
  #bar = document.querySelector(".status-bar");
  #stop = this.#bar.querySelector(".stop");

  constructor(onStop) {
    this.#stop.onclick = onStop;
  }

  show(state) {
    this.#bar.dataset.state = state;
    this.#bar.querySelector(".python-state").textContent = WORDS[state];
  }

  /** An empty text takes the warning away. */
  warn(text) {
    const warning = this.#bar.querySelector(".warning");
    if (warning.textContent !== text) warning.textContent = text;
  }
}
