// The owner's page: saying what was done, and good night.

import { toast } from "./notices.js";
import "./reach.js";

document.addEventListener("saved", ({ target, detail }) => {
  if (detail.message) toast(detail.message);
  if (target.id !== "quit") return;
  const farewell = document.getElementById("farewell");
  document.getElementById("running").hidden = true;
  farewell.hidden = false;
  farewell.focus();
});
