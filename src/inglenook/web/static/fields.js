// A form's controls as JSON. docs/forms.md lists the conventions.

import { answerTo, API } from "./requests.js";

export async function fieldsOf(form) {
  const fields = {};
  for (const control of form.elements) {
    if (!control.name || control.matches("button, :disabled") || isInBlankRow(control)) continue;
    if (control.name.endsWith("[]")) {
      const [holder, key] = placeOf(fields, control.name.slice(0, -2));
      holder[key] ??= [];
      if (isGiven(control)) holder[key].push(await valueOf(control));
    } else if (control.type === "checkbox" || isGiven(control)) {
      const [holder, key] = placeOf(fields, control.name);
      holder[key] = control.type === "checkbox" ? control.checked : await valueOf(control);
    }
  }
  // A blank row leaves a hole in its list, which `flat` closes.
  return JSON.parse(JSON.stringify(fields, (_, value) => (Array.isArray(value) ? value.flat(0) : value)));
}

function isGiven(control) {
  if (control.matches("[type=checkbox], [type=radio]") && !control.checked) return false;
  return control.value !== "" || control.matches("[data-may-be-blank]");
}

// An optional row counts only once the control that leads it is filled in or chosen.
function isInBlankRow(control) {
  const row = [...(control.closest("[data-row]")?.elements ?? [])];
  return row.length > 0 && !row.some((each) => each.name === row[0].name && each.value.trim() && isGiven(each));
}

function valueOf(control) {
  if (control.type === "file") return textOf(control.files[0]);
  return control.matches("[data-json]") ? JSON.parse(control.value) : control.value;
}

// The server reads it, so that every upload may be in the same encodings.
async function textOf(file) {
  return (await answerTo(fetch(`${API}/text`, { method: "POST", body: file }))).text;
}

function placeOf(fields, name) {
  const steps = name.split(".");
  let holder = fields;
  for (const [index, step] of steps.slice(0, -1).entries()) {
    holder = holder[step] ??= /^\d{1,3}$/.test(steps[index + 1]) ? [] : {};
  }
  return [holder, steps.at(-1)];
}
