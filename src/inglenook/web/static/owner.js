// The owner's page: following the bot, and saying good night.

import { toast } from "./notices.js";
import { refresh } from "./reach.js";

function sayGoodNight() {
  const farewell = document.getElementById("farewell");
  document.getElementById("running").hidden = true;
  farewell.hidden = false;
  farewell.focus();
}

// The bot connects, and is added to a Discord server, while this page stands open.
setInterval(() => {
  if (!document.hidden && document.querySelector("#discord [data-awaited]")) refresh().catch(() => {});
}, 2000);

document.addEventListener("saved", ({ target, detail }) => {
  if (target.id === "quit") sayGoodNight();
  else if (detail.message) toast(detail.message);
});
