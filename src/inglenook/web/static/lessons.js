// Leaving a lesson leads back to the page where it was started, such as an invite.

import { thisTab } from "./storage.js";

const KEY = "lesson began at";

document.addEventListener("submit", ({ target }) => {
  if (target.matches(".lesson")) thisTab[KEY] = location.pathname + location.search;
});

document.addEventListener("click", ({ target }) => {
  target.closest("[data-leaves-lesson]")?.setAttribute("href", thisTab[KEY] ?? "/");
});
