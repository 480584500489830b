// The playground. Changing an example, or a link's code, begins a new draft, so no work is replaced.

import { linkTo, readLink } from "./code_link.js";
import { Editor } from "./editor.js";
import { element } from "./elements.js";
import { hasUnsavedWork, Records, storageWarning } from "./storage.js";
import { Trial } from "./trial.js";

const FROM_A_LINK = "This code came with the link, and has not been run. Read it, then press a button.";

const find = (selector) => document.querySelector(selector);
const examples = JSON.parse(find("#examples").textContent);
const buttons = [...document.querySelectorAll("[data-task]")];
const tasks = buttons.map((button) => button.dataset.task);
const drafts = new Records("playground", ({ code, call, task, time }) => {
  return typeof code === "string" && typeof call === "string" && tasks.includes(task) && time > 0;
});
const unsaved = new Map(); // the drafts that the browser would not store, by name

let origin = ""; // "example 0", "link", or a draft's name
let lastSeen; // that draft, as this tab last read or wrote it
let task;

const editor = new Editor(find(".editor"), {
  source: "",
  label: "Your code",
  onChange: changed,
  onRun: () => run(task),
});
const inputs = () => ({ code: editor.source, call: find("#call").value });
const trial = new Trial(inputs);
const say = (words) => (find("#link-message").textContent = words);

/** With the newest first. */
function allDrafts() {
  return [...new Map([...drafts.all(), ...unsaved])].sort(([, a], [, b]) => b.time - a.time);
}

function open(name, work) {
  origin = name;
  lastSeen = work;
  editor.source = work.code;
  find("#call").value = work.call;
  find("#sharing").hidden = true;
  choose(work.task);
  say(name === "link" ? FROM_A_LINK : "");
  trial.clear();
  listStarts();
}

function choose(chosen) {
  task = chosen;
  for (const button of buttons) button.classList.toggle("chosen", button.dataset.task === task);
}

function run(chosen) {
  choose(chosen);
  say("");
  trial.run(task).then(() => find(".tools").scrollIntoView());
}

function changed() {
  // If another tab has changed this draft, both versions are kept.
  const stored = unsaved.get(origin) ?? drafts.get(origin);
  if (!stored || stored.time !== lastSeen.time) origin = `draft ${crypto.getRandomValues(new Uint32Array(2))}`;
  lastSeen = { ...inputs(), task, time: Date.now() };
  if (drafts.set(origin, lastSeen)) unsaved.delete(origin);
  else unsaved.set(origin, lastSeen);
  forgetLink();
  find("#sharing").hidden = true;
  say("");
  trial.refresh();
  listStarts();
}

// So that a reload shows the visitor's own work.
function forgetLink() {
  if (location.hash) history.replaceState(null, "", location.pathname);
}

function listStarts() {
  const option = (value, words) => element("option", { value }, words);
  const own = allDrafts().map(([name, { code, time }]) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return option(name, `${code.match(/def (\w{1,30})/)?.[1] ?? "Untitled"}, ${when}`);
  });
  find("#start-from").replaceChildren(
    ...(origin === "link" ? [option("link", "The link's code")] : []),
    ...examples.map(({ title }, index) => option(`example ${index}`, title)),
    ...(own.length ? [element("optgroup", { label: "Your work" }, ...own)] : []),
  );
  find("#start-from").value = origin;
  trial.bar.warn(storageWarning() && "This browser may not be keeping your work. Make a link to it before you leave.");
}

function openLink() {
  if (!location.hash) return;
  try {
    open("link", readLink(location.hash.slice(1), tasks));
  } catch (error) {
    say(error.message);
  }
}

find("#start-from").onchange = ({ target: { value } }) => {
  const starts = new Map([...examples.map((each, index) => [`example ${index}`, each]), ...allDrafts()]);
  forgetLink();
  open(value, starts.get(value) ?? examples[0]);
};
find("#call").oninput = changed;
find("#call").addEventListener("keydown", ({ key }) => {
  if (key === "Enter") run("trace");
});
for (const button of buttons) button.onclick = () => run(button.dataset.task);
find("#share").onclick = () => {
  try {
    find("#link").value = linkTo({ ...inputs(), task });
    find("#sharing").hidden = false;
    find("#link").focus();
    find("#link").select();
  } catch (error) {
    say(error.message);
    find("#link-message").scrollIntoView({ block: "nearest" });
  }
};
addEventListener("hashchange", openLink);
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});

open(...(allDrafts()[0] ?? ["example 0", examples[0]]));
openLink();
find("[inert]").inert = false;
trial.prepare();
