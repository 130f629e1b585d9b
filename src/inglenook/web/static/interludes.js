// Previously and the wrap-up open by themselves, once. On a display they also go by themselves.

import { openSheet, showSheetAt } from "./sheets.js";
import { kept, SeatStorage } from "./storage.js";

const seen = new SeatStorage("interlude");
const dialog = document.getElementById("sheet");
const isDisplay = document.body.dataset.display === "True";
const due = () => document.querySelector("[data-interlude]")?.dataset.interlude ?? "";
const isTyping = () => document.activeElement.matches(":read-write") && document.activeElement.value;
let offered = "";

function follow() {
  const address = due();
  if (isDisplay && openSheet() && openSheet() !== address) return dialog.close();
  if (!address || address === offered || (!isDisplay && seen.get("last") === address) || kept("skip")) return;
  if (openSheet() === address) offered = address;
  if (openSheet() || isTyping()) return;
  offered = address;
  showSheetAt(address);
}

// Not on opening, since the page may be on its way to another.
for (const event of ["close", "click"]) dialog.addEventListener(event, () => offered && seen.set("last", offered));
document.addEventListener("updated", follow);
follow();
