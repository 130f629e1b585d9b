// Keeps the parts of a page marked `data-refreshed` current while the table's reach changes.

import { keepingFocus } from "./focus.js";
import { morph } from "./morph.js";
import { request } from "./requests.js";

const ASK_EVERY_MS = 1500;
const stampOf = (page) => page.querySelector("[data-stamp]")?.dataset.stamp;
const stampAt = document.querySelector("[data-stamp]").dataset.stampAt ?? "/api/reach";
const away = document.getElementById("away");
let shown = stampOf(document);
let asked = 0;

export async function refresh() {
  const turn = ++asked;
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok || turn !== asked) return;
  const parts = [...document.querySelectorAll("[data-refreshed]")];
  keepingFocus(parts, () => parts.forEach((part) => morph(part, fresh.getElementById(part.id).innerHTML)));
  shown = stampOf(fresh);
  document.dispatchEvent(new Event("updated"));
}

async function follow() {
  try {
    if (!document.hidden) {
      if ((await request("GET", stampAt)).stamp !== shown) await refresh();
      away?.toggleAttribute("hidden", true);
    }
  } catch {
    away?.toggleAttribute("hidden", false);
  }
  setTimeout(follow, ASK_EVERY_MS);
}

setTimeout(follow, ASK_EVERY_MS);

document.addEventListener("saved", ({ target }) => {
  if ((target.dataset.post ?? target.dataset.delete)?.startsWith("/api/owner/")) refresh().catch(() => {});
});
