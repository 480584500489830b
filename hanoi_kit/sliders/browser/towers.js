// Pegs and disks, for the player, the board and the scrubber.

const shift = ([x, y]) => `translate(${x}px, ${y}px)`;

// A curve from one point to another, bending towards a third, with an arrowhead.
function arrow([from, bend, to]) {
  const back = Math.atan2(bend[1] - to[1], bend[0] - to[0]);
  const barb = (turn) => [to[0] + 10 * Math.cos(back + turn), to[1] + 10 * Math.sin(back + turn)];
  return `M${from}Q${bend} ${to}M${barb(0.5)}L${to}L${barb(-0.5)}`;
}

class Towers {
  constructor(box, drawing) {
    const { names, spots, disks, thickness, height, guides = [] } = (this.drawing = drawing);
    const svg = (this.svg = scaledSvg(box, drawing.box));
    svg.classList.add("drawing");
    spots.forEach(([x, y], i) => {
      shape(svg, "path", { d: `M${x} ${y}v${-height}`, class: "pole" });
      shape(svg, "path", { d: `M${x - 47} ${y + 2}h94`, class: "foot" });
      shape(svg, "text", { x, y: y + 16, class: "name" }, names[i]);
    });
    for (const guide of guides) shape(svg, "path", { d: arrow(guide), class: "guide" });
    this.disks = disks.map(([width, fill, ink], i) => {
      const disk = shape(svg, "g", { id: `disk-${i + 1}` });
      const edge = { "stroke-width": thickness > 5 ? 0.7 : 0 };
      shape(disk, "rect", { ...this.slab(width), fill, ...edge });
      if (thickness > 7) shape(disk, "text", { y: -thickness / 2, fill: ink }, i + 1);
      return disk;
    });
    this.marks = shape(svg, "g", { class: "marks" });
    // Lettering may be drawn larger than to scale, so that it is never under 11 pixels.
    svg.style.setProperty("--letters", `${Math.min(14, 0.95 * thickness)}px`);
  }

  slab(width) {
    const { thickness } = this.drawing;
    return { x: -width / 2, y: -thickness, width, height: thickness, rx: 0.4 * thickness };
  }

  // Where a disk on this peg and level goes.
  offset([peg, level]) {
    const [x, y] = this.drawing.spots[peg];
    return [x, y - level * this.drawing.thickness];
  }

  put(disk, offset) {
    this.disks[disk - 1].style.transform = shift(offset);
  }

  // An arrow for the move, an outline where the disk lands, and a cross if it was refused.
  mark([source, target, disk, level, refused]) {
    const { spots, height, thickness, disks, guides } = this.drawing;
    const [from, to, y] = [spots[source][0], spots[target][0], -height - 5];
    const middle = (from + to) / 2;
    if (source !== target && !guides) {
      const ends = [[from + (to - from) / 25, y], [middle, y - 42], [to - (to - from) / 25, y]];
      shape(this.marks, "path", { d: arrow(ends), id: `arrow-${source}-${target}` });
    }
    if (refused) {
      const d = `M${middle - 6} ${y - 27}l12 12m0 -12l-12 12`;
      shape(this.marks, "path", { d, id: `cross-${source}-${target}`, class: "cross" });
    }
    if (!disk) return;
    const weight = { "stroke-width": Math.min(2.2, 0.14 * thickness + 0.4) };
    const look = { ...this.slab(disks[disk - 1][0]), ...weight, id: `mark-${disk}` };
    shape(this.marks, "rect", look).style.transform = shift(this.offset([target, level]));
  }

  // Show a pose. Given some milliseconds, a disk that has changed pegs takes that long to travel.
  show(pose, duration = 0) {
    const before = this.pose;
    this.pose = pose;
    this.flights?.forEach((flight) => flight.cancel());
    this.svg.setAttribute("aria-label", `${this.drawing.alt ?? ""} ${pose.alt}`.trim());
    pose.places.forEach((place, i) => this.put(i + 1, this.offset(place)));
    this.marks.replaceChildren();
    if (pose.marks) this.mark(pose.marks);

    const moved = pose.places.flatMap(([peg], i) => (peg === before?.places[i][0] ? [] : [i]));
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (duration && before && moved.length === 1 && !calm) {
      this.fly(moved[0] + 1, before.places[moved[0]], pose.places[moved[0]], duration);
    }
  }

  fly(disk, from, to, duration) {
    const above = ([peg]) => [peg, this.drawing.top];
    const route = [from, above(from), above(to), to].slice(this.lifted === disk ? 1 : 0);
    const frames = route.map((place) => ({ transform: shift(this.offset(place)) }));
    const timing = { duration, easing: "ease-in-out" };
    const parts = this.svg.querySelectorAll(`#disk-${disk}, #mark-${disk}`);
    this.flights = [...parts].map((part) => part.animate(frames, timing));
  }
}
