// The key is in the fragment, which no server, log or referrer ever sees.

import { request } from "./requests.js";
import { thisTab } from "./storage.js";

const choice = document.getElementById("other-seat");

async function join(keepSeat) {
  const key = location.hash.slice(1);
  choice.hidden = true;
  try {
    const { page } = await request("POST", "/api/keys", { key, keep_seat: keepSeat });
    thisTab.keyShown = "yes";
    // An invite's stays there, for "Open in browser". Any other opens too much to be left in view.
    location.replace(page.endsWith("/invitation") ? page + location.hash : page);
  } catch (refusal) {
    document.getElementById("joining").textContent = refusal.message;
    choice.querySelector("a").href = `/c/${encodeURIComponent(key.split(".")[0])}`;
    choice.hidden = refusal.code !== "other_seat";
  }
}

choice.querySelector("button").addEventListener("click", () => join(false));
addEventListener("hashchange", () => join(true));
join(true);
