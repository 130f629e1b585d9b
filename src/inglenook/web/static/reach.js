// Keeps the parts of a page marked `data-refreshed` current, by asking for the page again.

import { keepingFocus } from "./focus.js";
import { morph } from "./morph.js";

const ASK_EVERY_MS = 1500;
const away = document.getElementById("away");
const shown = new Map();
let asked = 0;

async function refresh() {
  const [turn, patience] = [++asked, new AbortController()];
  setTimeout(() => patience.abort(), 10 * ASK_EVERY_MS);
  const response = await fetch(location.href, { signal: patience.signal }).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (turn !== asked) return;
  away?.toggleAttribute("hidden", Boolean(text) && response.status < 500);
  if (!text || !response.ok) return;
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll("[data-refreshed]")) {
    const html = fresh.getElementById(part.id)?.innerHTML;
    if (!html || html === shown.get(part)) continue;
    shown.set(part, html);
    keepingFocus([part], () => morph(part, html));
    document.dispatchEvent(new Event("updated"));
  }
}

async function follow() {
  if (!document.hidden) await refresh();
  setTimeout(follow, ASK_EVERY_MS);
}

setTimeout(follow, ASK_EVERY_MS);
document.addEventListener("saved", refresh);
