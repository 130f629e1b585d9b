// Telling the player something: in passing, beside a form, or as a question.

const SLOW_MS = 400;
let fading;

export function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => box.replaceChildren(), 2500 + 60 * message.length);
}

// A paragraph of the page's own, which updates leave where it is.
export function remark(className, textContent, role) {
  const note = Object.assign(document.createElement("p"), { className, textContent });
  if (role) note.setAttribute("role", role);
  note.dataset.local = "";
  return note;
}

export function clearRefusal(form) {
  form?.querySelector(".refusal")?.remove();
  form?.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

export function showRefusal(form, refusal) {
  if (!form?.isConnected) return toast(refusal.message);
  const note = remark("refusal", refusal.message, "alert");
  form.append(note);
  const field = [...form.elements].find((control) => control.name && control.name === refusal.field);
  field?.setAttribute("aria-invalid", "true");
  note.scrollIntoView({ block: "nearest" });
}

// `control` is pending while the work goes on, and its form says why if that fails.
export async function attempt(form, control, work) {
  clearRefusal(form);
  control.dataset.pending = "";
  await work().catch((refusal) => showRefusal(form, refusal));
  delete control.dataset.pending;
}

// Shows words that have left their form, if they are slow to be saved. Returns a way to hide them.
export function showUnsent(form, words) {
  const note = remark("unsent", `Waiting to be sent: ${words}`, "status");
  note.dataset.pending = "";
  const timer = setTimeout(() => form?.append(note), SLOW_MS);
  return () => {
    clearTimeout(timer);
    note.remove();
  };
}

export function confirmed(question) {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("p").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
