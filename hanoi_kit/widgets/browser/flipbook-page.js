// A saved flipbook. It brings its own controls, so the player's go.

document.forms[0].remove();
document.title = SAVED.alt;
render({ model: { get: () => SAVED }, el: document.getElementById("player") });
