// What every page does: send forms and buttons, and small conveniences.

import { resumeSending, sendFrom } from "./commands.js";
import { keepDrafts } from "./drafts.js";
import { prepareJump } from "./focus.js";
import { toast } from "./notices.js";
import "./zone.js";

keepDrafts();
if (document.body.dataset.campaign) resumeSending();

// A page that the browser froze knows nothing of what was typed or sent since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// Keys that compose a character are not the page's. Safari marks the last of them only by its code.
addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopPropagation(), true);

document.addEventListener("submit", (event) => {
  const form = event.target;
  // Left to itself, a browser would put the fields into the page's address.
  if (!form.matches("[action], [method=dialog]")) event.preventDefault();
  if (form.matches("[data-command], [data-post], [data-delete]")) sendFrom(form, event.submitter);
});

document.addEventListener("change", (event) => {
  const { form } = event.target;
  if (event.target.matches("[data-picture]")) import("./pictures.js").then(({ addPicture }) => addPicture(event.target));
  if (form?.matches("[data-upload]") && event.target.value) import("./uploading.js").then(({ uploadFrom }) => uploadFrom(event.target));
  if (form?.matches("[data-send-on-change]") && form.reportValidity()) sendFrom(form, null);
});

// An update between the press and the release may make another move of the same button.
let pressed = {};
const meaningOf = (button) => ({ button, words: button?.textContent, command: button?.dataset.command });
document.addEventListener("pointerdown", ({ target }) => (pressed = meaningOf(target.closest("button"))));

function changedSincePress(button) {
  const { words, command } = meaningOf(button);
  return pressed.button === button && pressed.words !== words && pressed.command !== command;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) prepareJump(link.href);
  const button = event.target.closest("button");
  if (!button) return;
  // The second tap of a double tap may land on whatever has taken the first one's place.
  if (event.detail > 1 && !button.matches("[data-face], [data-repeats]")) {
    event.preventDefault();
  } else if (event.detail && changedSincePress(button)) {
    event.preventDefault();
    toast("That button has just changed. Look, and tap again.");
  } else if (button.matches("[type=button][data-command]")) {
    sendFrom(null, button);
  } else if (button.matches("[data-face]")) {
    tapFace(button);
  } else if (button.matches("[data-step]")) {
    step(button);
  } else if (button.matches("[data-copy]")) {
    copy(button);
  } else if (button.matches("[data-print]")) {
    print();
  }
});

function tapFace(button) {
  const input = button.closest(".dice-pad").querySelector("input");
  const faces = input.value.split(/[\s,]+/).filter(Boolean);
  if (button.dataset.face) faces.push(button.dataset.face);
  else faces.pop();
  input.value = faces.join(" ");
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

// Plain http has no navigator.clipboard.
function copy(button) {
  const holder = Object.assign(document.createElement("textarea"), {
    value: button.dataset.copy,
    className: "unseen",
    readOnly: true,
  });
  button.after(holder);
  holder.select();
  toast(document.execCommand("copy") ? "Copied." : "Select the text and copy it by hand.");
  holder.remove();
  button.focus();
}
