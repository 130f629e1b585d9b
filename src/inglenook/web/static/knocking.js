// Wait until this device is let in or turned away.

import { request } from "./requests.js";

const { invitedTo } = document.body.dataset;
const api = `/api/campaigns/${invitedTo}`;

async function listen() {
  const answer = await request("GET", `${api}/knock`).catch((refusal) => refusal);
  if (answer.code === "stranger") {
    document.getElementById("knock").replaceChildren(document.getElementById("turned-away").content);
  } else if (answer.state === "admitted") {
    // Whoever knocks during a session has come to play. At any other time this is refused.
    await request("POST", `${api}/commands`, { command: { type: "mark_present" } }).catch(() => {});
    location.replace(`/c/${invitedTo}/table${location.hash}`);
  } else {
    setTimeout(listen, 1000);
  }
}

listen();
