// A table's Draw button may be far below the results, so its answer is also shown in passing.

import { toast } from "./notices.js";

const newest = () => document.querySelector(".omens > li");
let before;

function tell() {
  if (before === undefined || newest()?.id === before) return;
  before = undefined;
  const { top, bottom } = newest().getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) toast(newest().querySelector("p").textContent);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-draws]")) before = newest()?.id ?? "";
});
document.addEventListener("updated", () => newest() && tell());
