// Sending a command: pending until it is saved, and sent again under the same id if the line drops.

import { fieldsOf } from "./fields.js";
import { prepareJump } from "./focus.js";
import { forgetDrafts } from "./morph.js";
import { clearRefusal, confirmed, showRefusal } from "./notices.js";

const LEAST_PENDING_MS = 250;
const PATIENCE_MS = 60_000;
const busy = new WeakSet();
const unanswered = new Map();

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Plain http has no crypto.randomUUID.
export function newId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return [...words].map((word) => word.toString(36)).join("-");
}

export async function request(method, address, body) {
  const response = await fetch(address, {
    method,
    headers: { "content-type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(15_000),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.message), answer);
  return answer;
}

export async function send(command) {
  // A command that may have arrived keeps its id for the player's own retry too.
  const text = JSON.stringify(command);
  const id = unanswered.get(text) ?? newId();
  unanswered.clear();
  const address = `/api/campaigns/${document.body.dataset.campaign}/commands`;
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(700)) {
    try {
      return await request("POST", address, { id, command });
    } catch (error) {
      const refused = typeof error.code === "string";
      if (refused && error.code !== "database_unavailable") throw error;
      if (refused || Date.now() > deadline) {
        unanswered.set(text, id);
        throw refused ? error : new Error("The table cannot be reached. Try again when it is back.");
      }
    }
  }
}

async function deliver(form, button) {
  const fixed = (element) => JSON.parse(element?.dataset.command ?? "{}");
  const data = { ...fixed(form), ...(form && (await fieldsOf(form))), ...fixed(button) };
  if (form?.dataset.post) return request("POST", form.dataset.post, data);
  if (form?.dataset.delete) return request("DELETE", `${form.dataset.delete}?${new URLSearchParams(data)}`);
  return send(data);
}

function closeFold(fold) {
  if (fold?.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
  fold?.removeAttribute("open");
}

export async function sendFrom(form, button) {
  const sender = form ?? button;
  const option = (name) => button?.dataset[name] ?? form?.dataset[name];
  const repeats = option("repeats") !== undefined || option("sendOnChange") !== undefined;
  if (busy.has(sender) && !repeats) return;
  if (option("confirm") && !(await confirmed(option("confirm")))) return;

  const [then, closes, shown] = [option("then"), option("closes"), button ?? form];
  const settled = pause(repeats ? 0 : LEAST_PENDING_MS);
  busy.add(sender);
  shown.dataset.pending = "";
  if (!repeats) button?.setAttribute("aria-disabled", "true");
  clearRefusal(form);
  try {
    const answer = await deliver(form, button);
    if (closes !== undefined) closeFold(sender.closest("details"));
    if (then) prepareJump(then);
    if (then === "reload" || answer.page === location.pathname) location.reload();
    else if (then ?? answer.page) location.assign(then?.replace("{made}", answer.made) ?? answer.page);
    if (form && option("sendOnChange") === undefined) {
      form.reset();
      forgetDrafts(form);
    }
    sender.dispatchEvent(new CustomEvent("saved", { bubbles: true, detail: answer }));
  } catch (refusal) {
    if (option("sendOnChange") !== undefined) form.reset();
    showRefusal(form, refusal);
  }
  await settled;
  busy.delete(sender);
  delete shown.dataset.pending;
  button?.removeAttribute("aria-disabled");
}
