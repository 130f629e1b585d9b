// Commands that are not saved yet. They go one at a time, in order, and outlast a reload.
// Each is sent again under its id until it is answered, so none is carried out twice.

import { idFor } from "./drafts.js";
import { API, newId, request } from "./requests.js";
import { SeatStorage } from "./storage.js";

const RETRY_MS = 700;
const PATIENCE_MS = 60_000;

const stored = new SeatStorage("outbox");
// A command that was given up may have arrived, so the player's own retry gets the same id.
const givenUp = new Map();
let queue = Promise.resolve();
let lastQueuedAt = 0;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const leftUnsent = () => stored.values().sort((a, b) => a.queuedAt - b.queuedAt);

// A `patient` command waits for as long as it takes. Any other would be stale after a minute.
export function newEntry(command, { patient, draft }) {
  const json = JSON.stringify(command);
  const id = idFor(draft, json, givenUp.get(json) ?? newId());
  givenUp.clear();
  lastQueuedAt = Math.max(Date.now(), lastQueuedAt + 1);
  const entry = { id, command, patient, draft, queuedAt: lastQueuedAt };
  stored.set(id, entry);
  return entry;
}

// Gives the server's answer, or null if another tab got it first or the seat was signed out.
export function send(entry) {
  const answer = queue.then(() => keepTrying(entry)).finally(() => stored.delete(entry.id));
  queue = answer.catch(() => {});
  return answer;
}

async function keepTrying({ id, command, patient, queuedAt }) {
  let failure = new Error("The table could not be reached in time. Look whether that counted, and try again.");
  while (patient || Date.now() < queuedAt + PATIENCE_MS) {
    try {
      return await request("POST", `${API}/commands`, { id, command });
    } catch (error) {
      if (!stored.get(id)) return null;
      failure = error;
      if (!error.passing || (error.code && !patient)) break;
    }
    await pause(RETRY_MS);
  }
  givenUp.set(JSON.stringify(command), id);
  throw failure;
}
