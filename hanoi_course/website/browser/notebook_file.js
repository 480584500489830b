// A lesson with the learner's work in it, as a Jupyter notebook: written out, and read back.

const MAX_MEGABYTES = 50;

export const labelOf = (cell) => cell.metadata?.hanoi_kit ?? {};

/** `cells` are the page's Cells, and `ids` the ids of all that the page shows, from the top down. */
export function notebookText(notebook, cells, ids) {
  const unseen = notebook.cells.filter(({ id }) => !ids.includes(id)); // the cell that installs the kit
  const shown = ids.map((id) => {
    const cell = cells.find((each) => each.id === id);
    const stored = notebook.cells.find((each) => each.id === id) ?? blankCell(cell);
    return cell ? { ...stored, source: cell.source } : stored;
  });
  return `${JSON.stringify({ ...notebook, cells: [...unseen, ...shown] }, null, 1)}\n`;
}

// A kept copy is raw text, so that neither Run All nor marking takes it for the answer.
function blankCell({ id, kind }) {
  if (kind === "code") {
    return { id, cell_type: kind, metadata: {}, outputs: [], execution_count: null };
  }
  return { id, cell_type: kind === "markdown" ? kind : "raw", metadata: {} };
}

/**
 * The learner's work in a file, from the top down. Each piece is { source, kind } and either
 * `id`, of the lesson's cell that it fills, or `after`, the id of the lesson's cell that it follows.
 * An error's message is worded to follow the file's name.
 */
export async function workIn(file, notebook) {
  const theirs = await readNotebook(file);
  const matches = matchCells(theirs.cells, notebook.cells);
  const enough = Math.min(theirs.cells.length, notebook.cells.length) / 2;
  if (matches.size <= enough || !isSameAssignment(theirs, notebook)) {
    const title = theirs.cells.map(({ source }) => source.match(/^# (?!exercise:)(.{1,80})/)).find(
      Boolean,
    );
    const named = title ? ` It is headed “${title[1]}”.` : "";
    throw new Error(`is not a copy of this page's notebook.${named} Open it on its own page.`);
  }

  const work = [];
  let after = notebook.cells[0].id;
  for (const cell of theirs.cells) {
    const ours = matches.get(cell);
    const { source } = cell;
    const kind = { code: "code", markdown: "markdown" }[cell.cell_type] ?? "copy";
    after = ours?.id ?? after;
    if (!source.trim() || isSame(source, ours?.source) || labelOf(cell).role === "install") {
      continue;
    }
    const theirStarter = labelOf(theirs).starters?.[labelOf(cell).exercise]; // it may be older
    if (source === theirStarter) continue;
    if (!ours || kind !== "code") work.push({ source, kind, after });
    else if (fillsOurs(ours, theirs, notebook)) work.push({ source, kind, id: ours.id });
    else work.push({ source, kind: "copy", after });
  }
  return work;
}

export const isSame = (source, other) => source.trimEnd() === other?.trimEnd();

// All assignments share some cells. A corrected one keeps its title or its exercises.
function isSameAssignment(...notebooks) {
  const [one, other] = notebooks.map((each) => labelOf(each).assignment);
  return one?.title === other?.title || String(one?.exercises) === String(other?.exercises);
}

// An answer always does. Another cell does only if the lesson's has not changed since their copy.
function fillsOurs(ours, theirs, notebook) {
  const hashIn = (each) => each.metadata?.hanoi_kit_copy?.cells?.[ours.id];
  return labelOf(ours).role === "answer" || !hashIn(theirs) || hashIn(theirs) === hashIn(notebook);
}

async function readNotebook(file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`is over ${MAX_MEGABYTES} MB. Clear its outputs in Jupyter.`);
  }
  if (file.size === 0) throw new Error("is empty.");
  try {
    const notebook = JSON.parse(await file.text());
    const cells = notebook.cells.map((cell) => {
      const lines = Array.isArray(cell.source) ? cell.source.join("") : cell.source;
      return { ...cell, source: lines.replace(/\r\n?/g, "\n") };
    });
    return { ...notebook, cells };
  } catch {
    throw new Error("is not a Jupyter notebook, or is damaged. Choose a whole .ipynb file.");
  }
}

// Cutting and pasting a cell changes its id, and some editors drop ids and labels altogether.
function matchCells(theirs, ours) {
  const byId = (cell) => cell.id;
  const byExercise = (cell) => labelOf(cell).role === "answer" && labelOf(cell).exercise;
  const byFirstLine = (cell) => cell.source.match(/^# exercise: *(\S+)/)?.[1];
  const byText = (cell) => cell.source.trimEnd();
  const matches = new Map();
  const unmatched = new Set(ours);
  for (const keyOf of [byId, byExercise, byFirstLine, byText]) {
    for (const cell of theirs.filter((each) => !matches.has(each) && keyOf(each))) {
      const isIt = (each) => each.cell_type === cell.cell_type && keyOf(each) === keyOf(cell);
      const match = [...unmatched].find(isIt);
      if (unmatched.delete(match)) matches.set(cell, match);
    }
  }
  return matches;
}
