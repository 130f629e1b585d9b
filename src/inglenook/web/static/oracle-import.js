// Importing tables: the file goes up with its corrections for each preview, and once more to be added.

import { attempt, clearRefusal } from "./notices.js";
import { answerTo, API, newId } from "./requests.js";
import { SeatStorage } from "./storage.js";

const [source, preview] = ["source", "preview"].map((id) => document.getElementById(id));
const { text, file, name, format } = source.elements;
const invitation = preview.innerHTML;
const stored = new SeatStorage("import");
let corrections;
let importId; // The same for a second tap, so that nothing is added twice.
let latest = 0;
let mixed = true;

// Corrections outlast a reload. They belong to one paste or file, read one way.
function subject() {
  const [chosen] = file.files;
  return [format.value, chosen?.name, chosen?.size ?? text.value.length, chosen ? "" : text.value.slice(0, 200)].join();
}

function recall() {
  const kept = stored.get("last");
  corrections = kept?.subject === subject() ? kept.corrections : { layouts: {}, answers: {}, tables: {} };
  return kept?.subject === subject();
}

const keep = () => stored.set("last", { subject: subject(), file: file.files[0]?.name, corrections });

async function upload(step, choices = {}) {
  const [chosen] = file.files;
  const tables = chosen ?? new Blob([text.value]);
  const most = Number(source.dataset.mostBytes);
  if (tables.size > most) throw new Error(`A file of tables may be at most ${most / 1e6} MB.`);
  const changes = new Blob([JSON.stringify({ ...corrections, name: name.value })]);
  const query = new URLSearchParams({ filename: chosen?.name ?? "", corrections: changes.size, ...choices });
  if (format.value) query.set("format", format.value);
  return answerTo(fetch(`${API}/oracle/${step}?${query}`, { method: "POST", body: new Blob([changes, tables]) }));
}

// A refusal appears beside the control that led to it.
async function whilePending(control, work) {
  clearRefusal(source);
  clearRefusal(preview);
  await attempt(control.form, control, work);
  const note = control.form?.querySelector(":scope > .refusal[data-local]");
  if (note) control.parentNode.after(note);
  note?.scrollIntoView({ block: "nearest" });
}

async function show() {
  const mine = ++latest;
  // A refusal that other columns might mend brings a way to pick them.
  const { html } = await upload("preview").catch((refusal) => (refusal.html ? refusal : Promise.reject(refusal)));
  if (mine !== latest) return;
  const folds = [...preview.querySelectorAll("details")].map((fold) => [fold.id, fold.open]);
  const focused = [...preview.elements].indexOf(document.activeElement);
  mixed = preview.elements.on?.checked ?? mixed;
  preview.innerHTML = html;
  importId = newId();
  for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
  if (preview.elements.on) preview.elements.on.checked = mixed;
  if (focused < 0) preview.scrollIntoView(); // Focus alone would centre it, past its questions.
  (preview.elements[focused] ?? preview).focus({ preventScroll: focused < 0 });
}

async function add() {
  await upload("import", { on: preview.elements.on.checked, id: importId });
  stored.delete("last");
  source.reset();
  location.assign("oracle");
}

for (const [form, work] of [[source, show], [preview, add]]) {
  form.addEventListener("submit", () => whilePending(form.querySelector("button.primary"), work));
}

source.addEventListener("input", ({ target }) => {
  if (target === name) return;
  if (target === text) file.value = "";
  latest++;
  recall();
  preview.innerHTML = invitation;
  if (target !== text && (file.files.length || text.value)) whilePending(source.querySelector("button"), show);
});

preview.addEventListener("input", ({ target }) => {
  latest++; // A preview that is on its way would wipe out what is being typed.
  const { table, edition } = target.closest("[data-table]")?.dataset ?? {};
  if (!table) return;
  const change = { [target.name]: target.type === "checkbox" ? target.checked : target.value };
  if (target.name === "text") change.edition = edition;
  corrections.tables = { ...corrections.tables, [table]: { ...corrections.tables[table], ...change } };
  keep();
});

preview.addEventListener("change", ({ target }) => {
  const grid = target.closest("[data-grid]");
  if (grid) {
    // A header changes what the columns seem to be, so they are guessed afresh.
    const uses = target.name === "header" ? [] : [...grid.querySelectorAll("select")].map((use) => use.value);
    corrections.layouts[grid.dataset.grid] = { uses, header: grid.elements.header.checked };
  }
  if (target.type === "radio") corrections.answers[target.name] = target.value;
  keep();
  if (grid || target.type === "radio" || target.name === "keep") whilePending(target, show);
});

preview.addEventListener("click", ({ target }) => {
  if (target.name === "likelier") {
    const words = target.dataset.words.split(" ");
    target.value.split(" ").forEach((id, n) => (corrections.answers[id] = words[n]));
    keep();
  }
  if (["update", "likelier"].includes(target.name)) whilePending(target, show);
});

preview.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "name") return;
  event.preventDefault(); // It would add the tables.
  whilePending(event.target, show);
});

// By now the page has put back what was pasted. A browser does not keep a chosen file.
addEventListener("load", () => {
  const waiting = stored.get("last")?.file;
  if (recall()) whilePending(source.querySelector("button"), show);
  else if (waiting) preview.firstElementChild.textContent = `Choose “${waiting}” again to go on with your corrections.`;
});
recall();
