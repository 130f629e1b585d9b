// The Story tab. Each of its pages is a panel: this adds them both ways, and keeps the reader's place.

import { openAtBookmark } from "./bookmark.js";
import "./composer.js";

const [thread, composer, earlier, later] = ["thread", "composer", "earlier", "later"].map((id) => document.getElementById(id));
const numberOf = (page) => Number(page.dataset.panel.split("/")[1]);
const hasMore = () => thread.lastElementChild.querySelector("[data-more]") !== null;
const othersPosts = () => [...thread.querySelectorAll(".post:not(.own)")];
let known = new Set(othersPosts());
// The last page was on screen, so any that follows it comes by itself.
let atEnd = !hasMore();
// What is held still on the screen through the next update.
let held = null;

function addPage(side, number) {
  const page = thread.firstElementChild.cloneNode();
  page.dataset.panel = `${page.dataset.panel.split("/")[0]}/${number}`;
  thread[side](page);
  document.dispatchEvent(new Event("panelschange"));
}

function hold(element) {
  held = element && { element, top: element.getBoundingClientRect().top };
}

// Someone at the foot of the story stays there, unless they are busy with something in it.
function holdTheFoot() {
  const isLoading = [...thread.children].some((page) => !page.hasChildNodes());
  if (isLoading) return;
  const following = atEnd && composer.getBoundingClientRect().top < innerHeight && !thread.querySelector("[open]");
  hold(following ? composer : null);
}

function tidy() {
  if (atEnd && hasMore()) addPage("append", numberOf(thread.lastElementChild) + 1);
  atEnd ||= thread.querySelector("[data-last]") !== null;
  earlier.hidden = numberOf(thread.firstElementChild) === 1;
  later.hidden = atEnd;
  document.getElementById("nothing-yet").hidden = !earlier.hidden || thread.querySelector(".item") !== null;
}

document.addEventListener("updated", () => {
  const following = held?.element === composer;
  const fresh = othersPosts().filter((post) => !known.has(post));
  known = new Set(othersPosts());
  tidy();
  if (held) scrollBy(0, held.element.getBoundingClientRect().top - held.top);
  if (following && fresh.length) document.getElementById("arrivals").textContent = `New post from ${fresh.at(-1).querySelector("strong").textContent}.`;
  holdTheFoot();
});
addEventListener("scroll", holdTheFoot);
thread.addEventListener("toggle", holdTheFoot, true);

earlier.addEventListener("click", () => {
  hold(thread.firstElementChild);
  addPage("prepend", numberOf(thread.firstElementChild) - 1);
});
later.querySelector("button").addEventListener("click", () => {
  if (hasMore()) addPage("append", numberOf(thread.lastElementChild) + 1);
  hold(thread.lastElementChild);
});
// One's own post is never left out of sight beyond unread pages. It waits in the outbox meanwhile.
composer.addEventListener("reset", () => atEnd || setTimeout(() => location.assign("?latest=true")));

// The other view opens where this one is being read.
document.querySelector("[name=bookkeeping]").addEventListener("change", ({ target }) => {
  const inView = [...thread.querySelectorAll(".item")].find((item) => item.getBoundingClientRect().top > 0);
  const place = held?.element === composer || !inView ? { latest: true } : { at: inView.dataset.place };
  location.assign(`?${new URLSearchParams({ ...place, ...(target.checked && { bookkeeping: "on" }) })}`);
});

tidy();
openAtBookmark(thread, composer);
holdTheFoot();
