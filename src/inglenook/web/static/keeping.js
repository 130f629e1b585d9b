// Selected words become a place, a person or a thread, with the sentence that they came from.

import { toast } from "./notices.js";

const LONGEST_TITLE = 80;
const LINGER_MS = 400;
const bar = document.getElementById("keeping");
let leaving;

function sentenceAround(range, holder) {
  const before = new Range();
  before.setStart(holder, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const [text, start] = [holder.textContent, String(before).length];
  const end = start + String(range).trimEnd().length;
  const opening = text.slice(0, start).replace(/^[^]*(?:[.!?…]["”’]?\s|\n)/, "");
  const closing = text.slice(end - 1).match(/^[^]*?(?:[.!?…]["”’]?(?=\s)|$)/)[0];
  return (opening + text.slice(start, end - 1) + closing).replace(/\s+/g, " ").trim();
}

function selected() {
  const selection = getSelection();
  const title = String(selection).replace(/[[\]|]/g, "").replace(/\s+/g, " ").replace(/^[ "“]+|[ "”.,;:]+$/g, "");
  if (!title || title.length > LONGEST_TITLE || document.activeElement.matches("input, textarea")) return null;
  const range = selection.getRangeAt(0);
  const node = range.startContainer;
  const holder = (node.closest ? node : node.parentElement).closest("p, li, h2, h3, h4, blockquote");
  // A page is everyone's, so nothing is kept from a secret.
  if (!holder?.closest("main, #sheet") || holder.closest(".secret, [data-secret]")) return null;
  return holder.contains(range.endContainer) || !String(range).slice(-1).trim() ? { title, body: sentenceAround(range, holder) } : null;
}

export function offerToKeep() {
  const words = selected();
  clearTimeout(leaving);
  // A tap on the bar ends the selection before it counts as a click.
  if (!words) return (leaving = setTimeout(() => (bar.hidden = true), LINGER_MS));
  bar.querySelector("b").textContent = words.title;
  bar.querySelector("small").textContent = words.body;
  for (const button of bar.querySelectorAll("button")) {
    button.dataset.command = JSON.stringify({ type: "add_note", kind: button.value, ...words });
  }
  bar.hidden = false;
}

bar.addEventListener("mousedown", (event) => event.preventDefault());
bar.addEventListener("saved", () => {
  toast(`${bar.querySelector("b").textContent} has a page in World.`);
  getSelection().removeAllRanges();
  bar.hidden = true;
});
