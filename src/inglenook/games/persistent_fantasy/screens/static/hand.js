// A hand's typed words and real dice: each goes with the trait or the roll that it was meant for.

import { sendFrom } from "../commands.js";
import { clearRefusal } from "../notices.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const boxOf = (element) => element.closest("[data-hand]").querySelector(".how-box");

// Words that follow their trait are saved by the next tap. The main button leaves none behind.
function saveWords(tapped) {
  for (const box of all(tapped.closest(".next") ? "main .how-box[data-command]" : ".how-box.after")) {
    if (box.elements.how.value.trim() && !box.contains(tapped)) sendFrom(box, null);
  }
}

// A tap on a trait goes through its form only if words or faces go with it, so quick taps all count.
function takeAlong(button) {
  const [{ how, faces }, box] = [button.form.elements, boxOf(button)];
  const underWay = button.closest("[data-hand]").querySelector("[data-pending]") && how.value === box.elements.how.value;
  const adds = !underWay && !button.matches("[aria-pressed=true], .heir");
  if (adds) how.value = box.matches(".after") ? "" : box.elements.how.value;
  button.type = adds && (how.value.trim() || faces?.value.trim()) ? "submit" : "button";
}

document.addEventListener(
  "click",
  ({ target }) => {
    const tapped = target.closest("button, .chip");
    if (tapped && !tapped.closest(".latest")) saveWords(tapped);
    if (tapped?.matches(".choices button[data-command]")) takeAlong(tapped);
  },
  { capture: true },
);

// A sheet may be gone by the time that its tap is saved, so the listener is on the form itself.
function emptyOnceSaved({ target: form }) {
  if (!form.matches(".invoking")) return;
  const sent = all("input", form).map(({ name, value }) => [name, value]);
  const boxes = all(`[data-hand="${form.closest("[data-hand]").dataset.hand}"] input:not([type=hidden])`);
  const used = () => boxes.filter((box) => sent.some(([name, value]) => box.name === name && box.value === value));
  form.addEventListener("saved", () => used().forEach((box) => box.form.reset()), { once: true });
}
document.addEventListener("submit", emptyOnceSaved);

// Enter goes on to the next box. It never rolls, nor picks a trait.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("input:is([name^=faces], .how-box:not(.after) *)")) return;
  event.preventDefault();
  const boxes = all("[name^=faces]", target.form);
  const next = boxes[boxes.indexOf(target) + 1];
  if (next) next.focus();
  else target.blur();
});

// What was typed on the stage follows into a sheet that asks for the same.
const carried = new WeakSet();
function carryIntoSheet() {
  for (const box of all("#sheet input:is([name^=faces], .how-box *)").filter((each) => !carried.has(each))) {
    carried.add(box);
    const hand = box.closest("[data-hand]")?.dataset.hand;
    const place = hand ? `#held-${hand} form:not(.after)` : ".real-dice";
    const source = document.querySelector(`${place} [name="${box.name}"]:not([type=hidden])`);
    if (source?.value) box.value = source.value;
  }
}

// A refusal of real dice is seen even while they are folded away, and goes once it is out of date.
const counts = new WeakMap();
document.addEventListener("submit", ({ target }) => {
  const fold = target.closest(".real-dice");
  if (fold && all("input", target).some((box) => box.value !== box.defaultValue)) fold.open = true;
});
for (const type of ["input", "click"]) {
  document.addEventListener(type, ({ target }) => clearRefusal(target.closest(".real-dice form")));
}
document.addEventListener("updated", () => {
  carryIntoSheet();
  for (const form of all(".real-dice form")) {
    if (counts.get(form) !== form.dataset.dice) clearRefusal(form);
    counts.set(form, form.dataset.dice);
  }
});
