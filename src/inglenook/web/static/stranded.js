// A table that stays out of reach may have moved, and what this browser keeps cannot follow it.

import { leftUnsent } from "./outbox.js";
import { SeatStorage } from "./storage.js";

const PATIENCE_MS = 10_000;
const offline = document.getElementById("offline");
const stranded = document.getElementById("stranded");
const copier = stranded.querySelector("button");
let waiting;

function gatherWords() {
  const drafts = [...leftUnsent().map((entry) => entry.draft), ...new SeatStorage("draft").values()];
  const words = drafts.flatMap((draft) => Object.values(draft?.words ?? {}));
  copier.dataset.copy = [...new Set(words)].join("\n\n");
  copier.hidden = !copier.dataset.copy;
}

new MutationObserver(() => {
  clearTimeout(waiting);
  stranded.hidden = true;
  if (offline.hidden) return;
  waiting = setTimeout(() => {
    gatherWords();
    stranded.hidden = false;
  }, PATIENCE_MS);
}).observe(offline, { attributeFilter: ["hidden"] });

// On the window, so as to come after the draft is kept.
addEventListener("input", () => stranded.hidden || gatherWords());
copier.addEventListener("click", gatherWords);
