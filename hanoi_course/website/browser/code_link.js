// Code in a link. It is all in the fragment, which no server sees: #v=1&code=...&call=...&task=...

const VERSION = "1";
const MAX_LENGTH = 30_000; // characters of a fragment

/** Throws an error for the visitor if the code is too long. */
export function linkTo({ code, call, task }) {
  // The task comes last and ends in a letter, so a link that was cut short is known by its lack.
  const fields = new URLSearchParams({ v: VERSION, code, call, task });
  if (String(fields).length > MAX_LENGTH) {
    throw new Error("This is too much code for a link. Shorten it, or send it as a file.");
  }
  return new URL(`#${fields}`, location.href).href;
}

/** The { code, call, task } in a fragment. Throws an error for the visitor if it has none. */
export function readLink(fragment, tasks) {
  if (fragment.length > MAX_LENGTH) throw new Error("This link is too long, so it was not opened.");
  const { v, code, call, task } = Object.fromEntries(new URLSearchParams(fragment));
  if (Number(v) > Number(VERSION)) {
    throw new Error("This link is from a newer version of this page, so it was not opened.");
  }
  if (v !== VERSION || code === undefined || call === undefined || !tasks.includes(task)) {
    throw new Error("This link is damaged or cut short, so it was not opened. Ask for it again.");
  }
  return { code, call, task };
}
