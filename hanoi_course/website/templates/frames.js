// Gives each saved player's frame the height that it asks for. Not a module, so file:// can load it.

addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll("iframe")].find((each) => each.contentWindow === source);
  if (frame && Number.isFinite(data?.playerHeight)) frame.style.height = `${data.playerHeight + 2}px`; // and its border
});
