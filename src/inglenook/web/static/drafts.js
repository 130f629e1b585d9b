// What a player has put into a form and not saved. It outlasts reloads, other screens and updates.
// A draft holds only the controls that differ from what the server drew.

import { newId } from "./requests.js";
import { SeatStorage } from "./storage.js";

const DRAFTED = "form:is([data-command], [data-post], [data-draft]):not([data-send-on-change])";
const NEVER_KEPT = "[type=password], [autocomplete$=password], [type=file], [type=hidden]";
const TICKED = "[type=checkbox], [type=radio]";
const CHOICE = `${TICKED}, select`;

const stored = new SeatStorage("draft");
const met = new WeakSet();
let shown = new Set();

export const commandOf = (element) => JSON.parse(element?.dataset.command ?? "{}");
const allForms = () => [...document.querySelectorAll(DRAFTED)];
export const formWith = (key) => allForms().find((form) => keyOf(form) === key);

function keyOf(form) {
  const purpose = form.dataset.post ?? JSON.stringify({ ...commandOf(form), base: undefined });
  const id = form.getAttribute("id");
  // A query that names no subject only says how the page is shown, as where the story opens.
  return `${location.pathname}${id && !document.body.dataset.subject ? "" : location.search} ${id ?? purpose}`;
}

// Each control under a name that it will have again when the form is drawn anew.
function controlsOf(form) {
  const controls = new Map();
  for (const control of form.querySelectorAll(`:is(input, select, textarea)[name]:not(${NEVER_KEPT})`)) {
    let name = control.matches(TICKED) ? `${control.name}=${control.value}` : control.name;
    while (controls.has(name)) name += "+";
    controls.set(name, control);
  }
  return [...controls];
}

const propertyOf = (control) => (control.matches(TICKED) ? "checked" : "value");

function defaultOf(control) {
  if (control.matches(TICKED)) return control.defaultChecked;
  if (!control.matches("select")) return control.defaultValue;
  return (control.querySelector("[selected]") ?? control.querySelector("option:enabled"))?.value ?? "";
}

// Rows that a script has added are not in the server's page, so the draft holds their markup.
const rowHoldersOf = (form) => [...form.querySelectorAll("[id][data-scripted]")];

function contentsOf(form) {
  const contents = { words: {}, choices: {}, rows: {} };
  for (const [name, control] of controlsOf(form)) {
    const value = control[propertyOf(control)];
    if (value !== defaultOf(control)) contents[control.matches(CHOICE) ? "choices" : "words"][name] = value;
  }
  for (const holder of rowHoldersOf(form)) {
    if (holder.querySelector("[name]")) contents.rows[holder.id] = holder.innerHTML;
  }
  return contents;
}

function store(key, draft) {
  const { words, choices, rows } = draft;
  if (Object.keys({ ...words, ...choices, ...rows }).length) stored.set(key, draft);
  else stored.delete(key);
}

// Returns the draft as it stands. Its `version` changes whenever the player changes the form.
export function keepDraft(form) {
  if (!form?.matches(DRAFTED)) return null;
  const [key, contents] = [keyOf(form), contentsOf(form)];
  const before = stored.get(key);
  const unchanged = JSON.stringify({ ...before, ...contents }) === JSON.stringify(before);
  if (unchanged) return before;
  const draft = { key, version: newId(), base: commandOf(form).base, ...contents };
  store(key, draft);
  return draft;
}

// A draft that is sent again unchanged keeps its first `id`, so it counts once, even after a reload.
export function idFor(sent, command, id) {
  const draft = sent && stored.get(sent.key);
  if (!draft || draft.version !== sent.version) return id;
  draft.ids = { [command]: id, ...draft.ids };
  store(draft.key, draft);
  return draft.ids[command];
}

// Empties the form that `sent` came from, unless the player has gone on typing in it.
export function draftSaved(sent) {
  const now = stored.get(sent.key);
  if (now && now.version !== sent.version) return;
  stored.delete(sent.key);
  formWith(sent.key)?.reset();
}

// Words that left their form and were then refused go back, ahead of any typed since.
export function returnWords(sent) {
  const draft = { ...(stored.get(sent.key) ?? { ...sent, words: {} }), version: newId() };
  for (const [name, words] of Object.entries(sent.words)) {
    draft.words[name] = `${words} ${draft.words[name] ?? ""}`.trimEnd();
  }
  store(sent.key, draft);
  refill(sent.key);
}

function fill(form, draft, controls) {
  for (const [name, control] of controls) {
    const value = draft.words[name] ?? draft.choices[name] ?? defaultOf(control);
    const gone = control.matches("select") && ![...control.options].some((option) => option.value === value);
    if (!gone && control[propertyOf(control)] !== value) control[propertyOf(control)] = value;
  }
  // An edit is merged with other people's from the version that it began with.
  if (draft.base !== undefined) form.dataset.command = JSON.stringify({ ...commandOf(form), base: draft.base });
}

function restore(form, draft) {
  for (const holder of rowHoldersOf(form)) {
    if (holder.id in draft.rows || holder.querySelector("[name]")) holder.innerHTML = draft.rows[holder.id] ?? "";
  }
  fill(form, draft, controlsOf(form));
}

function refill(key) {
  const [form, draft] = [formWith(key), stored.get(key)];
  if (!form) return;
  if (draft) restore(form, draft);
  else form.reset();
  document.dispatchEvent(new Event("updated"));
}

// Words are not left hidden in a fold, nor mistaken for the saved text that they replace.
function pointOut(form, draft) {
  const typed = controlsOf(form).filter(([name]) => name in draft.words);
  for (const fold of document.querySelectorAll("details")) {
    if (typed.some(([, control]) => fold.contains(control))) fold.open = true;
  }
  if (typed.some(([, control]) => control.matches("textarea") && control.defaultValue)) {
    form.prepend(document.getElementById("draft-notice").content.cloneNode(true));
  }
}

function restoreNewControls() {
  const forms = new Map(allForms().map((form) => [keyOf(form), form]));
  for (const [key, form] of forms) {
    const draft = stored.get(key);
    // Or else, on going back, the browser would put in older words of its own keeping.
    form.setAttribute("autocomplete", "off");
    if (draft && !met.has(form)) {
      restore(form, draft);
      pointOut(form, draft);
    } else if (draft) {
      fill(form, draft, controlsOf(form).filter(([, control]) => !met.has(control)));
    }
    for (const element of [form, ...form.elements]) met.add(element);
  }
  // When the table moves on and takes a form away, its choices are out of date. Words never are.
  for (const key of shown) {
    const draft = !forms.has(key) && stored.get(key);
    if (draft) store(key, { ...draft, choices: {} });
  }
  shown = new Set(forms.keys());
}

export function keepDrafts() {
  restoreNewControls();
  document.addEventListener("updated", restoreNewControls);
  stored.watch(refill);
  // On the window, so as to come after the scripts that fill a form in on a tap.
  for (const type of ["input", "change", "click"]) {
    addEventListener(type, ({ target }) => keepDraft(target.closest("form")));
  }
  addEventListener("reset", ({ target }) => stored.delete(keyOf(target)));
  addEventListener("click", ({ target }) => {
    if (!target.matches("[data-discards-draft]")) return;
    target.form.reset();
    location.reload();
  });
}
