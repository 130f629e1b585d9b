// One request to the server. Every failure is an Error with a message for the player.
// The server's own refusals also have a `code`. An error is `passing` if trying later may help.

export const API = `/api/campaigns/${document.body.dataset.campaign}`;
const TIMEOUT_MS = 15_000;
const UNREACHABLE = "The table cannot be reached. Try again when it is back.";

const unreachable = () => Object.assign(new Error(UNREACHABLE), { passing: true });

// Plain http has no crypto.randomUUID.
export function newId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return [...words].map((word) => word.toString(36)).join("-");
}

export function request(method, address, body, once) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), TIMEOUT_MS);
  const headers = { "content-type": "application/json", ...(once && { "idempotency-key": once }) };
  return answerTo(fetch(address, { method, headers, body: JSON.stringify(body), signal: patience.signal }));
}

// The JSON that a fetch brings. A proxy or a hotel's Wi-Fi may answer instead, with anything.
export async function answerTo(fetching) {
  const response = await fetching.catch(() => Promise.reject(unreachable()));
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;

  const { ok, status } = response;
  // A 500 would come again, and waiting it out would hold up every later command.
  const passing = ok || status > 500 || status === 408 || status === 429;
  if (typeof answer?.code === "string") throw Object.assign(new Error(answer.message), answer, { passing });
  if (passing) throw unreachable();
  if (status === 413) throw new Error("That is too large for the way to this table. Its host can raise the proxy’s limit.");
  throw new Error(`The table, or something on the way to it, failed at that (error ${status}). Tell the host.`);
}
