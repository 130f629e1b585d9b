// Making a survivor: suggestions on a tap, rows for skills and goals, and the running totals.

import { onAnyChange } from "./controls.js";

// Past the places of the ticked goals, which share a list with written ones.
let nextRow = 300;

// Unchanged text is left alone, or screen readers would say it again.
function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function suggest(form, input) {
  const taken = [...form.querySelectorAll("[list]")].map((field) => field.value);
  const ideas = [...input.list.options].map((option) => option.value);
  const fresh = ideas.filter((idea) => !taken.includes(idea));
  input.value = fresh[Math.floor(Math.random() * fresh.length)] ?? ideas[0];
}

function shuffle(form, name) {
  const blanks = [...form.querySelectorAll("[list]")].filter((field) => !field.value.trim());
  for (const field of name ? [form.elements[name]] : blanks) suggest(form, field);
}

// A phone shows one part at a time. Updates leave the body's attributes alone.
function turnTo(part) {
  document.body.dataset.part = part;
}

function turnOn(form) {
  const part = Number(document.body.dataset.part);
  const fields = [...form.querySelectorAll(`[data-part="${part}"] input`)];
  if (fields.every((field) => field.reportValidity())) turnTo(part + 1);
}

const rowNamed = (name) =>
  [...document.querySelectorAll("#skill-rows .added")].find((row) => row.firstElementChild.value === name);

function addRow(kind, name) {
  const row = document.querySelector(`#patterns [data-pattern=${kind}]`).cloneNode(true);
  const inputs = row.querySelectorAll("input");
  // A restored draft brings rows of its own.
  while (document.querySelector(`#creation [name*=".${nextRow}."]`)) nextRow += 1;
  for (const input of inputs) input.name = input.name.replace("#", nextRow);
  inputs[0].value = name;
  document.getElementById(`${kind}-rows`).append(row);
  if (!name) inputs[0].focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#creation button[type=button]");
  if (!button) return;
  const { form, dataset, value } = button;
  if ("shuffle" in dataset) shuffle(form, dataset.shuffle);
  else if (dataset.toPart === "next") turnOn(form);
  else if (dataset.toPart) turnTo(dataset.toPart);
  else if ("removes" in dataset) button.closest(".added").remove();
  else if (value && rowNamed(value)) rowNamed(value).remove();
  else if (dataset.adds) addRow(dataset.adds, value);
  form.dispatchEvent(new Event("input", { bubbles: true }));
});

// The browser can only point at a field that is in view.
document.addEventListener("invalid", ({ target }) => {
  turnTo(target.form.querySelector("input:invalid").closest("[data-part]").dataset.part);
}, true);

turnTo(0);

onAnyChange(() => {
  const form = document.getElementById("creation");
  if (!form) return;
  const traded = [...form.querySelectorAll("#skill-rows [type=number]")].reduce((sum, box) => sum + Number(box.value), 0);
  const [endurance, points] = [form.dataset.start - traded, traded * form.dataset.trade];
  write(form.querySelector("[data-endurance]"), endurance);
  write(form.querySelector("[data-skill-points]"), points);
  write(form.querySelector("[data-goals]"), form.querySelectorAll(".goal-list :checked, #goal-rows .added").length);
  form.querySelector("[data-endurance]").classList.toggle("bad", endurance < 0);
  for (const idea of form.querySelectorAll("[data-adds][value]")) {
    idea.setAttribute("aria-pressed", Boolean(rowNamed(idea.value)));
  }
});
