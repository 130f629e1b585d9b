// Small controls that Endure's forms share: a typed answer beside a choice, and real dice.

export function onAnyChange(repaint) {
  for (const name of ["input", "updated"]) document.addEventListener(name, repaint);
  document.addEventListener("reset", () => setTimeout(repaint));
  repaint();
}

// A typed answer of the same name would win over the one just chosen.
document.addEventListener("input", ({ target }) => {
  for (const other of target.matches("[type=radio]") ? (target.form?.elements ?? []) : []) {
    if (other.name === target.name && other.type !== "radio") other.value = "";
  }
});

// While the real dice are open or hold a face, a roll needs them, and the table's own stay still.
function insist() {
  for (const fold of document.querySelectorAll(".real-dice")) {
    const faces = fold.querySelector("input");
    faces.required = fold.open || faces.value !== "";
  }
}

onAnyChange(insist);
document.addEventListener("toggle", insist, true);
// A tap may come before the fold's own event does.
addEventListener("click", insist);
