// A drawing as a panel of the player, beside its target. Python sends each layer as an SVG path.

function panelViews(addPane, { box, hasTarget, depths }) {
  const sides = [["yours", "Yours", ["drawing", "extra"], "should not be there"]];
  if (hasTarget) sides.push(["wanted", "The target", ["target", "missing"], "missing from yours"]);

  return sides.map(([name, title, [lines, faults], key]) => {
    const pane = addPane(name, hasTarget ? title : "");
    const svg = scaledSvg(pane, box);
    svg.classList.add("lines");
    const layers = [lines, faults].map((layer) => shape(svg, "path", { class: layer }));
    const legend = pane.nextSibling.appendChild(element("span", key, `key ${faults}`));
    return ({ picture }) => {
      const depth = depths[picture];
      layers.forEach((layer) => layer.setAttribute("d", depth[layer.classList[0]]));
      legend.hidden = !depth[faults];
      svg.classList.toggle("crowded", depth.isCrowded);
      svg.classList.toggle("has-gaps", Boolean(depth.missing));
      svg.setAttribute("aria-label", `${title}, at depth ${picture}.`);
    };
  });
}
