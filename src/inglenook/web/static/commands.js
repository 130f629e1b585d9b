// Sending a form or a button: pending until it is saved, and never at the cost of what was typed.

import { commandOf, draftSaved, formWith, keepDraft, returnWords } from "./drafts.js";
import { fieldsOf } from "./fields.js";
import { prepareJump } from "./focus.js";
import { catchUp } from "./morph.js";
import { clearRefusal, confirmed, showRefusal, showUnsent } from "./notices.js";
import { leftUnsent, newEntry, pause, send } from "./outbox.js";
import { request } from "./requests.js";
import { forgetSeat } from "./storage.js";

const DOUBLE_TAP_MS = 250;
const justTapped = new WeakSet();
// For each form or button, what it has sent that is not answered yet.
const unanswered = new WeakMap();

export async function sendFrom(form, button) {
  // Read at once, since an update may give the button another command while a question is open.
  const [sender, options] = [form ?? button, { ...form?.dataset, ...button?.dataset }];
  const [formsOwn, buttonsOwn] = [commandOf(form), commandOf(button)];
  const repeats = "repeats" in options || "sendOnChange" in options || "queues" in options;
  if (justTapped.has(sender) && !repeats) return;
  if (options.confirm && !(await confirmed(options.confirm))) return;

  // The update may take the sender away before its answer comes.
  const holder = "closes" in options ? sender.closest("details, dialog") : null;
  const sheet = history.state?.sheet;
  if ("signsOut" in options) document.body.dataset.signingOut = "";
  justTapped.add(sender);
  setTimeout(() => justTapped.delete(sender), DOUBLE_TAP_MS);
  clearRefusal(form);
  try {
    const draft = keepDraft(form);
    const data = { ...formsOwn, ...(form && (await fieldsOf(form))), ...buttonsOwn };
    if ("queues" in options) {
      form.reset();
      await sendEntry(newEntry(data, { patient: true, draft }));
    } else if (repeats || !isUnderWay(sender, data, options)) {
      await whilePending(sender, button, data, repeats, async () => {
        const answer = await deliver(data, draft, options);
        if (answer && sheet === history.state?.sheet) close(holder);
        if (answer) moveOn(sender, answer, options);
      });
    }
  } catch (refusal) {
    if ("sendOnChange" in options) form.reset();
    showRefusal(form, refusal);
  }
}

// Sends what an earlier page left in the outbox.
export function resumeSending() {
  for (const entry of leftUnsent()) {
    sendEntry(entry).catch((refusal) => showRefusal(formWith(entry.draft?.key), refusal));
  }
}

function isUnderWay(sender, data, options) {
  const waiting = unanswered.get(sender) ?? [];
  if (waiting.includes(JSON.stringify(data))) return true;
  // Such a form makes one thing and leaves, so a second sending would make a twin.
  if (waiting.length && (options.then || options.post)) throw new Error("This is still being saved. Wait a moment.");
  return false;
}

async function whilePending(sender, button, data, repeats, work) {
  const [shown, waiting] = [button ?? sender, unanswered.get(sender) ?? []];
  const settled = pause(repeats ? 0 : DOUBLE_TAP_MS);
  unanswered.set(sender, waiting);
  waiting.push(JSON.stringify(data));
  shown.dataset.pending = "";
  if (!repeats) button?.setAttribute("aria-disabled", "true");
  try {
    await work();
  } finally {
    waiting.shift();
    settled.then(() => {
      if (shown === sender && waiting.length) return;
      delete shown.dataset.pending;
      button?.removeAttribute("aria-disabled");
      catchUp();
    });
  }
}

async function deliver(data, draft, options) {
  if (options.delete) return request("DELETE", `${options.delete}?${new URLSearchParams(data)}`);
  if (!options.post) return sendEntry(newEntry(data, { patient: false, draft }));
  const answer = await request("POST", options.post, data, "once" in options && draft.version);
  if (draft) draftSaved(draft);
  return answer;
}

// Settles the entry's draft, whichever way the sending ends.
async function sendEntry(entry) {
  const { patient, draft } = entry;
  const hideUnsent = patient && showUnsent(formWith(draft.key), Object.values(draft.words).join(" "));
  try {
    const answer = await send(entry);
    if (answer && draft && !patient) draftSaved(draft);
    return answer;
  } catch (refusal) {
    if (patient) returnWords(draft);
    throw refusal;
  } finally {
    if (hideUnsent) hideUnsent();
  }
}

function moveOn(sender, answer, options) {
  const { then } = options;
  if ("signsOut" in options) forgetSeat();
  if (then) prepareJump(then);
  // An invite's key stays in the address, for a player who goes on to "Open in browser".
  const key = "invitedTo" in document.body.dataset ? location.hash : "";
  if (then === "reload" || answer.page === location.pathname) location.reload();
  else if (then ?? answer.page) location.assign(then?.replace("{made}", answer.made) ?? answer.page + key);
  sender.dispatchEvent(new CustomEvent("saved", { bubbles: true, detail: answer }));
}

function close(fold) {
  if (fold?.matches("dialog")) return fold.close();
  if (fold?.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
  fold?.removeAttribute("open");
}
