// Sheets: a panel that slides over the screen. It is drawn only while open, and Back closes it.

import { morph } from "./morph.js";

const dialog = document.getElementById("sheet");
const inside = dialog.querySelector(".sheet-body");
const covered = document.querySelectorAll("#main, .dock");
let shown = "";
let opener = null;
let leaving = false;

// The address of the sheet that is open, as "PANEL/SUBJECT", or "".
export const openSheet = () => history.state?.sheet ?? "";

// What it was about has gone, so there is nothing left to do in it but to copy one's words.
function goStale() {
  const boxes = [...inside.querySelectorAll(":read-write:not([type=number], [inputmode])")];
  if (boxes.every((box) => box.value === box.defaultValue)) return dialog.close();
  for (const button of inside.querySelectorAll("button")) button.disabled = true;
  if (document.getElementById("moved-on")) return;
  inside.insertAdjacentHTML("beforeend", '<p id="moved-on" class="refusal" role="status">The table has moved on. Copy any words that you want to keep.</p>');
  inside.lastElementChild.scrollIntoView({ block: "nearest" });
}

export function showSheet(html) {
  if (!html) return goStale();
  morph(inside, html);
  dialog.setAttribute("aria-label", inside.querySelector("h2")?.textContent.trim() ?? "Sheet");
  if (dialog.hasAttribute("aria-busy")) (inside.querySelector("[autofocus]") ?? dialog).focus({ preventScroll: true });
  dialog.removeAttribute("aria-busy");
}

function followHistory() {
  if (shown === openSheet()) return;
  shown = openSheet();
  inside.replaceChildren();
  dialog.style.removeProperty("--tallest");
  covered.forEach((element) => element.toggleAttribute("inert", Boolean(shown)));
  dialog.setAttribute("aria-busy", "true");
  if (!shown) {
    dialog.close();
    (opener?.isConnected ? opener : document.getElementById("main")).focus({ preventScroll: true });
  } else if (!dialog.open) {
    dialog.show();
  }
  document.dispatchEvent(new Event("updated"));
  document.dispatchEvent(new Event("panelschange"));
}

// A sheet opened from a sheet lies one step deeper. Back goes up one, and closing leaves them all.
export function showSheetAt(address, button = null) {
  if (!shown) opener = button;
  history.pushState({ sheet: address, depth: (history.state?.depth ?? 0) + 1 }, "");
  followHistory();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-sheet]");
  if (button) event.preventDefault();
  leaving = !button && Boolean(event.target.closest("a[href]"));
  if (event.detail > 1) return;
  if (button && button.dataset.sheet !== shown) showSheetAt(button.dataset.sheet, button);
  else if (event.target.closest("[data-closes-sheet]")) dialog.close();
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("#confirm[open]")) dialog.close();
});
dialog.addEventListener("close", () => {
  if (dialog.open || !openSheet()) return;
  if (!leaving) return history.go(-history.state.depth);
  // Going back would call off the page that is on its way.
  history.replaceState(null, "");
  followHistory();
});
// It was those very words that moved the table on.
dialog.addEventListener("reset", () => document.getElementById("moved-on") && dialog.close());
// An open sheet never shrinks, which would move all that is in it under the thumb.
new ResizeObserver(([{ borderBoxSize }]) => {
  if (dialog.open) dialog.style.setProperty("--tallest", `${borderBoxSize[0].blockSize}px`);
}).observe(dialog);
addEventListener("popstate", followHistory);
followHistory();
