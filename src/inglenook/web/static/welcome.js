// The offer of a recap stays away once this device has read it or waved it off.

import { keep, kept } from "./storage.js";

const key = `caught up ${document.body.dataset.campaign}`;

function hideIfCaughtUp() {
  const missed = document.querySelector("[data-missed]")?.dataset.missed;
  document.body.classList.toggle("caught-up", missed === kept(key));
}

document.addEventListener("click", (event) => {
  const upTo = event.target.closest("[data-caught-up]")?.dataset.caughtUp;
  if (upTo) keep(key, upTo);
  hideIfCaughtUp();
});
document.addEventListener("updated", hideIfCaughtUp);
hideIfCaughtUp();
