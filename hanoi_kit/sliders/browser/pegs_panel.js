// The pegs as a panel of the player: in a row, and for one solver in their triangle too.

function panelViews(addPane, { towers, poses }) {
  return towers.map((drawing, i) => {
    const view = new Towers(addPane(i ? "triangle" : "pegs", drawing.caption), drawing);
    return ({ picture }, duration) => view.show(poses[picture], duration);
  });
}
