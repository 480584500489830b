// A saved page. SAVED stands in for the kernel.

const LAYOUT = [900, 600]; // a larger window shows this much, magnified
const main = document.querySelector("main");
const textOf = (n) => JSON.stringify(SAVED.scenes[n]);
const isHiding = location.hash === "#hide";
const step = isHiding ? 0 : SAVED.step; // some players open part-way in, or at the end
const model = plainModel(
  { scene_text: textOf(SAVED.n), n: SAVED.n, step, last: step, way: 0, speed: 2, hide: isHiding },
  ({ n }) => queueMicrotask(() => model.set("scene_text", textOf(n))),
);

const form = playerControls(main, model, SAVED.controls);
const hiding = addControl(form, "hide what is to come", "input", {
  id: "hiding", type: "checkbox", role: "switch", ariaKeyShortcuts: "H",
});
hiding.parentNode.prepend(hiding);

function showHiding() {
  hiding.checked = model.get("hide");
  document.title = (!hiding.checked && SAVED.scenes[SAVED.n].note) || "Hanoi Kit player";
}

// The address remembers it, so that reloading in a lecture gives nothing away.
function hide(hides) {
  if (hides && model.get("step") === model.get("last")) model.set("step", 0); // or nothing is left to hide
  model.set("hide", hides);
  history.replaceState(null, "", location.href.split("#")[0] + (hides ? "#hide" : ""));
}

// A frame named "fit" takes its height from the player, so the player can't take its own from it.
const setsItsHeight = window.name === "fit";

function fillWindow() {
  const height = setsItsHeight ? LAYOUT[1] : innerHeight;
  const scale = Math.max(1, Math.min(innerWidth / LAYOUT[0], height / LAYOUT[1]));
  document.body.style.setProperty("--scale", scale);
  document.body.style.setProperty("--room", `${Math.floor(height / scale) - form.offsetHeight - 16}px`);
}

// A message, because from file:// the page round a frame can't measure what is in it.
function tellHeight() {
  parent.postMessage({ playerHeight: Math.ceil(main.getBoundingClientRect().bottom) + 4 }, "*");
}

hiding.oninput = () => hide(hiding.checked);
// After a click on the switch, Space must play, and not give the answer away.
hiding.parentNode.onpointerup = () => setTimeout(() => hiding.blur());
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (/^h$/i.test(key) && !(altKey || ctrlKey || metaKey)) hide(!model.get("hide"));
});
addEventListener("hashchange", () => hide(location.hash === "#hide"));
addEventListener("resize", fillWindow);
model.on("change:hide", showHiding);
followSystemTheme();
showHiding();
fillWindow();
render({ model, el: main.appendChild(element("div")), isPage: true });
if (setsItsHeight) new ResizeObserver(tellHeight).observe(main);
