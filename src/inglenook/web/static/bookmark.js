// Opening the story where its reader left off, and telling the table how far they have read.

import { remark } from "./notices.js";
import { API, request } from "./requests.js";

const SETTLE_MS = 400;
const placeOf = (item) => Number(item.dataset.place);
const itemsOf = (thread) => [...thread.querySelectorAll(".item, .chapter[data-place]")];

export function openAtBookmark(thread, composer) {
  // Left to itself, a browser goes back to a height at which other pages now stand.
  history.scrollRestoration = "manual";
  history.replaceState(history.state, "", location.search.includes("bookkeeping") ? "?bookkeeping=on" : location.pathname);
  const unread = itemsOf(thread).filter((item) => placeOf(item) > Number(thread.dataset.read));
  const sought = "sought" in thread.dataset;
  const first = unread.find((item) => sought || !item.querySelector(".post.own"));
  if (!first) return composer.scrollIntoView({ block: "end" });
  if (first === thread.querySelector("[data-panel$='/1'] .item")) return;
  if (!sought) first.prepend(remark("new-from-here eyebrow", "New"));
  first.scrollIntoView({ block: "start" });
  scrollBy(0, -innerHeight / 8);
}

const reading = document.querySelector("[data-bookmark]");
let read = Number(reading.dataset.bookmark);
let timer;

async function save() {
  const foot = document.querySelector(".dock").getBoundingClientRect().top || innerHeight;
  const last = itemsOf(reading).findLast((item) => item.getBoundingClientRect().bottom <= foot);
  if (document.hidden || !last || placeOf(last) <= read) return;
  const command = { type: "mark_read", place: placeOf(last) };
  await request("POST", `${API}/commands`, { command });
  read = Math.max(read, command.place);
}

function soon() {
  clearTimeout(timer);
  // A bookmark that fails is sent again at the next scroll.
  timer = setTimeout(() => save().catch(() => {}), SETTLE_MS);
}

for (const type of ["scroll", "updated", "visibilitychange"]) document.addEventListener(type, soon);
soon();
