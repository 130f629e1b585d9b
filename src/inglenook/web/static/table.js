// A screen at a table: live panels, the current tab, and calling the player whose turn it is.

import "./awake.js";
import "./interludes.js";
import "./live.js";
import { signal } from "./signals.js";
import "./stranded.js";
import "./welcome.js";

const title = document.title;
let awaited = false;

function callPlayer() {
  const mine = document.querySelector(".prompt[data-mine]") !== null;
  document.title = mine ? `● Your turn · ${title}` : title;
  if (mine && !awaited) signal("turn");
  awaited = mine;
}

// A screen without a tab of its own is behind World, or else the last, More.
const tabs = [...document.querySelectorAll(".tabs a")];
const ownTab = tabs.find((tab) => `${location.pathname}/`.startsWith(`${tab.pathname}/`));
(ownTab ?? tabs.at(document.body.matches(".in-the-world") ? -2 : -1))?.setAttribute("aria-current", ownTab ? "page" : "true");

// The next step starts at the top, however long the answer takes.
document.querySelector(".next")?.addEventListener("click", () => document.querySelector(".the-stage").scrollTo(0, 0));

// A pause covers the screen, so Tab goes to its button and not to what is hidden beneath.
document.addEventListener("keydown", (event) => {
  const carryOn = document.querySelector("#pause button");
  if (event.key !== "Tab" || !carryOn || carryOn === document.activeElement) return;
  event.preventDefault();
  carryOn.focus();
});

document.addEventListener("selectionchange", () => {
  const bar = document.getElementById("keeping");
  if (bar && !(bar.hidden && getSelection().isCollapsed)) import("./keeping.js").then(({ offerToKeep }) => offerToKeep());
});

document.addEventListener("updated", callPlayer);
callPlayer();
