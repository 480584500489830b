"""Working the widgets, and reading what they really show."""

from playwright.sync_api import expect

# Where each disk is drawn: the nearest peg's name, with the lowest disk first.
DRAWN = """svg => {
  svg.getAnimations({subtree: true}).forEach(flight => flight.finish());
  const box = part => part.getBoundingClientRect();
  const centre = part => box(part).x + box(part).width / 2;
  const names = [...svg.querySelectorAll("text")].filter(t => !t.closest("[id^=disk-], .called"));
  const state = Object.fromEntries(names.map(name => [name.textContent, []]));
  for (const disk of [...svg.querySelectorAll("[id^=disk-]")].sort((a, b) => box(b).y - box(a).y)) {
    const peg = names.find(name => Math.abs(centre(name) - centre(disk)) < 4);
    state[peg?.textContent]?.push(Number(disk.id.slice(5)));
  }
  return state;
}"""


def drawn_state(widget):
    state = widget.locator("svg").first.evaluate(DRAWN)
    return {peg: tuple(disks) for peg, disks in state.items()}


def says(widget, text):
    expect(widget.locator(".status")).to_contain_text(text)


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def slider(widget, name):
    return widget.get_by_role("slider", name=name, exact=True)


def set_slider(widget, name, value):
    readout = widget.get_by_role("textbox", name=f"{name}, as a number")
    readout.fill(str(value))
    readout.press("Enter")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=12)
    page.mouse.up()


def tree_counts(widget):
    """How many calls are drawn as still to come, waiting, done and running."""
    stages = "still to come", "waiting", "done", "running"
    return [widget.locator(f".tree [data-stage='{stage}']").count() for stage in stages]


def smallest_text(widget):
    """The size in pixels of the smallest lettering, as it is drawn."""
    return widget.locator(".card").evaluate("""async card => {
      await new Promise(requestAnimationFrame);
      const lettered = [...card.querySelectorAll("*")].filter(p => p.firstChild?.data?.trim());
      const size = p => parseFloat(getComputedStyle(p).fontSize) * (p.getScreenCTM?.().a ?? 1);
      return Math.min(...lettered.map(size));
    }""")
