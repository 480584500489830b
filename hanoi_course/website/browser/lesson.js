// Makes a notebook's page live: joins its cells to Python, to storage and to the toolbar.

import { Assignment } from "./assignment.js";
import { CellList } from "./cell_list.js";
import { element } from "./elements.js";
import { isSame, labelOf, notebookText, workIn } from "./notebook_file.js";
import { Python } from "./python.js";
import { Runner } from "./running.js";
import { StatusBar } from "./status_bar.js";
import { hasUnsavedWork, storageWarning, StoredProgress } from "./storage.js";

const name = document.querySelector("main").dataset.notebook;
const fileName = name.split("/").at(-1);
const notebook = JSON.parse(document.querySelector("#notebook").textContent);
const progress = new StoredProgress();
const bar = new StatusBar(() => runner.stop());
const warnOfStorage = () => bar.warn(storageWarning());

const python = new Python({
  notebook: name,
  progress: () => progress.entries(),
  onProgress(entry) {
    progress.add(entry);
    warnOfStorage();
  },
  onState: (state) => bar.show(state),
});

const cells = new CellList(name, notebook, {
  async run(cell) {
    const last = cell.check ?? cell;
    const first = assignment?.toRunBefore(cell) ?? [];
    await runner.run([...first, ...(cell.check ? [cell, cell.check] : [cell])]);
    if (cell.box.contains(document.activeElement)) bringIntoView(cell, last);
  },
  changed(cell) {
    cells.save(cell);
    assignment?.refresh();
    warnOfStorage();
  },
  addBelow(cell) {
    cells.add({ source: "", kind: "code" }, cell, 1).focus();
    warnOfStorage();
  },
  remove(cell) {
    if (cell.source.trim() && !confirm("Delete this cell and what you wrote in it?")) return;
    const all = cells.all();
    (all[all.indexOf(cell) - 1] ?? all[1])?.focus();
    cells.remove(cell);
    assignment?.forget(cell);
  },
});
const runner = new Runner(python, cells);
const assignment = labelOf(notebook).assignment && new Assignment(cells, python);

// Scrolls down to a result that is out of sight, but never so far as to lose the code.
function bringIntoView(cell, last) {
  const hidden = last.box.getBoundingClientRect().bottom - innerHeight;
  const room = cell.box.getBoundingClientRect().top - 80;
  if (hidden > 0 && room > 0 && room < innerHeight) scrollBy(0, Math.min(hidden + 16, room));
}

function download() {
  const all = cells.all();
  const idOf = (box) => box.dataset.id ?? all.find((cell) => cell.box === box).id;
  const text = notebookText(notebook, all, [...document.querySelectorAll(".cell")].map(idOf));
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  element("a", { href, download: `${fileName}.ipynb` }).click();
}

/** Adds a file's work to the page. What the page had in the same cell is kept above it. */
async function open(file) {
  const work = await workIn(file, notebook);
  let copies = 0;
  for (const { id, after, ...piece } of work) {
    const cell = cells.all().find((each) => each.id === id);
    const at = cells.nameOf(id ?? after);
    const isKept = (source) =>
      cells.all().some((c) => c.at === at && c !== cell && isSame(source, c.source));
    if (cell) {
      const earlier = cell.isEdited ? cell.source : cell.previous;
      if (earlier && !isSame(earlier, piece.source) && !isKept(earlier)) {
        cells.add({ source: earlier, kind: "copy" }, cell, -1);
        copies += 1;
      }
      cell.source = piece.source;
      cells.save(cell);
    } else if (!cells.all().some((each) => each.isOwn && isSame(piece.source, each.source))) {
      const last = cells.all().findLast((each) => each.at === at && each.order > 0);
      cells.add(piece, last ?? { at, order: 0 }, 1);
    }
  }
  if (!work.length) return "has no answers or changes in it, so the page is as it was.";
  const kept = copies ? " Where this page had other code, that is kept just above." : "";
  return `is open, with your work in ${work.length} of its cells. Nothing has been run.${kept}`;
}

const message = document.querySelector("#file-message");
const chooser = document.querySelector("#file");
chooser.onchange = async () => {
  const [file] = chooser.files;
  message.textContent = `${file.name} ${await open(file).catch((error) => error.message)}`;
  message.scrollIntoView({ block: "nearest" });
  assignment?.refresh();
  chooser.value = ""; // so that the same file can be chosen again
  warnOfStorage();
};
document.querySelector("#open").onclick = () => chooser.click();
document.querySelector("#restart").onclick = () => {
  python.restart();
  runner.stop();
};
for (const button of document.querySelectorAll("#download, #hand-in")) button.onclick = download;
document.querySelector("#run-all").onclick = () => {
  runner.run(cells.all().filter(({ kind }) => kind === "code"));
};

// A page that comes back by the Back button has missed what other tabs stored meanwhile.
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => {
    cells.load();
    assignment?.refresh();
  });
}
addEventListener("beforeunload", (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});
progress.entries(); // to find out now whether they can be read
warnOfStorage();
