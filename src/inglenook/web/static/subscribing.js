// The Notices screen: subscribing this device to Web Push, or saying why it cannot be.

import { clearRefusal, showRefusal } from "./notices.js";
import { API, newId, request } from "./requests.js";

const form = document.getElementById("notices");
const { on } = form.elements;
let saving = Promise.resolve();

function hindrance() {
  if (!isSecureContext) return "insecure";
  // Only iOS has `standalone` and a touch screen, and there only an installed app has push.
  if (!window.PushManager) return navigator.standalone === false && navigator.maxTouchPoints ? "uninstalled" : "unable";
  return Notification.permission === "denied" ? "blocked" : "";
}

function show() {
  const why = hindrance();
  for (const reason of document.querySelectorAll("[data-why]")) reason.hidden = reason.dataset.why !== why;
  form.hidden = Boolean(why);
  form.querySelector("fieldset").hidden = !on.checked;
}

// A browser has one subscription for all of a server's tables, so switching off leaves it be.
async function subscription() {
  const { key } = await request("GET", `${API}/push-key`);
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscribe = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const made = await subscribe().catch(async (error) => {
    if (error.name !== "InvalidStateError") throw new Error("This browser could not reach its push service. Its settings may switch that off.");
    // It was made under a secret that the server has no longer.
    await (await pushManager.getSubscription()).unsubscribe();
    return subscribe();
  });
  const { endpoint, keys } = made.toJSON();
  return { endpoint, ...keys, origin: location.origin, occasions: new FormData(form).getAll("occasion") };
}

async function save(switched, permission) {
  clearRefusal(form);
  form.setAttribute("aria-busy", "true");
  try {
    if (on.checked && (await permission) !== "granted") throw new Error("The browser has not allowed notices.");
    const command = { type: "subscribe", subscription: on.checked ? await subscription() : null };
    await request("POST", `${API}/commands`, { id: newId(), command });
  } catch (refusal) {
    switched.checked = !switched.checked;
    showRefusal(form, refusal);
  }
  form.removeAttribute("aria-busy");
  show();
}

form.addEventListener("change", ({ target }) => {
  // Safari asks only during the tap itself.
  const permission = on.checked && Notification.requestPermission();
  saving = saving.then(() => save(target, permission));
});

if (!hindrance() && Notification.permission !== "granted") on.checked = false;
show();
