// Every page is in one SVG. A part's id, such as pages-2-5, says on which pages it shows.

const HTML = `
  <div class="bar">
    <button id="back">Back</button><button id="next">Next</button>
    <label style="flex: 1; display: flex; align-items: center; gap: 8px">
      <span id="unit"></span><input type="range" min="0" style="flex: 1; min-width: 80px">
    </label>
    <span id="number" style="min-width: 5.5em"></span>
  </div>
  <p class="status" role="status" style="margin-top: 4px"></p>
  <div id="book" style="max-width: 800px; margin: auto"></div>`;

function render({ model, el }) {
  const { find, stop } = mount(el, HTML);
  const { svg, alt, unit, first, pages } = model.get("scene");
  const book = putSvg(find("#book"), svg);
  Object.assign(book.style, { display: "block", width: "100%", height: "auto" });
  const parts = [...book.querySelectorAll("[id^=pages-]")].map((part) => {
    const [, from, to] = part.id.split("-").map(Number);
    return { part, from, to };
  });
  const slider = find("input");
  slider.max = pages.length - 1;
  find("#unit").textContent = unit;

  function turnTo(wanted) {
    slider.value = wanted; // which keeps it within the book
    const page = slider.valueAsNumber;
    for (const { part, from, to } of parts) {
      part.style.display = from <= page && page <= to ? "" : "none";
    }
    find("#number").textContent = `${page} of ${slider.max}`;
    say(find(".status"), ...pages[page]);
    book.setAttribute("aria-label", `${alt} ${pages[page][0]}`);
  }

  slider.oninput = () => turnTo(slider.value);
  find("#back").onclick = () => turnTo(slider.valueAsNumber - 1);
  find("#next").onclick = () => turnTo(slider.valueAsNumber + 1);
  turnTo(first);
  return stop;
}

export default { render };
