// Loads the page's module. Browsers refuse modules to a page opened from a file, which stays as read.
// This is a plain script in the head, so that the page is drawn in its live form from the start.

if (location.protocol !== "file:") {
  const page = document.documentElement;
  const module = document.currentScript.dataset.module;
  page.classList.add("live");
  addEventListener("DOMContentLoaded", () => {
    import(`./${module}`).catch((error) => {
      page.classList.replace("live", "not-loaded");
      console.error(error);
    });
  });
}
