// Choosing sides: nobody stands on two, and a nameless opponent is instead of a named one.

const isGiven = (control) => (control.matches("[type=radio], [type=checkbox]") ? control.checked : control.value.trim());

function rivalsOf(chosen) {
  const { form, name, value } = chosen;
  const kind = chosen.closest("[data-rivals]")?.dataset.rivals;
  return [...form.elements].filter((other) => {
    const otherKind = other.closest("[data-rivals]")?.dataset.rivals;
    if (other === chosen || !other.name) return false;
    if (kind && otherKind && kind !== otherKind) return true;
    return name.endsWith("[]") ? other.name.startsWith("sides.") && other.value === value : other.name === name;
  });
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.querySelector("[data-rivals]") || !isGiven(target)) return;
  for (const rival of rivalsOf(target)) {
    if (rival.matches("[type=radio], [type=checkbox]")) rival.checked = false;
    else if (rival.matches("select, [type=number]")) rival.value = "";
  }
});
