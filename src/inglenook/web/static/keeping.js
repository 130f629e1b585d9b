// Selected words become a place, a person or a thread. Only they are copied, so a deleted post leaves nothing more.

import { toast } from "./notices.js";

const LONGEST_TITLE = 80;
const LINGER_MS = 400;
const bar = document.getElementById("keeping");
let leaving;

function selected() {
  const selection = getSelection();
  const title = String(selection).replace(/[[\]|]/g, "").replace(/\s+/g, " ").replace(/^[ "“]+|[ "”.,;:]+$/g, "");
  if (!title || title.length > LONGEST_TITLE || document.activeElement.matches("input, textarea")) return null;
  const range = selection.getRangeAt(0);
  const node = range.startContainer;
  const holder = (node.closest ? node : node.parentElement).closest("p, li, h2, h3, h4, blockquote");
  // A page is everyone's, so nothing is kept from a secret.
  if (!holder?.closest("main, #sheet") || holder.closest(".secret, [data-secret]")) return null;
  return holder.contains(range.endContainer) || !String(range).slice(-1).trim() ? title : null;
}

export function offerToKeep() {
  const title = selected();
  clearTimeout(leaving);
  // A tap on the bar ends the selection before it counts as a click.
  if (!title) return (leaving = setTimeout(() => (bar.hidden = true), LINGER_MS));
  bar.querySelector("b").textContent = title;
  for (const button of bar.querySelectorAll("button")) {
    button.dataset.command = JSON.stringify({ type: "add_note", kind: button.value, title });
  }
  bar.hidden = false;
}

bar.addEventListener("mousedown", (event) => event.preventDefault());
bar.addEventListener("saved", () => {
  toast(`${bar.querySelector("b").textContent} has a page in World.`);
  getSelection().removeAllRanges();
  bar.hidden = true;
});
