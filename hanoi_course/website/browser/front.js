// Makes the front page's example live. Python is fetched only once the visitor turns to it.

import { Editor } from "./editor.js";
import { Trial } from "./trial.js";

const box = document.querySelector(".editor");
const run = () => {
  document.querySelector(".showcase").classList.add("is-in-use");
  trial.run("backwards");
};
const stored = box.querySelector("pre");
const editor = new Editor(box, {
  source: stored.textContent,
  label: "The example, to mend",
  onChange: () => trial.refresh(),
  onRun: run,
});
stored.remove();
const trial = new Trial(() => ({ code: editor.source, call: "" }));

box.addEventListener("focusin", () => trial.prepare());
document.querySelector(".run").onclick = run;
