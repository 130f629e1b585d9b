// Moving over from paper: the button that adds it all stands only under what was understood.

import { fieldsOf } from "../fields.js";
import { attempt } from "../notices.js";
import { API, request } from "../requests.js";

const form = document.getElementById("paper");
const read = document.getElementById("read-paper");
const understood = document.getElementById("understood");
let edits = 0;

function show(html) {
  understood.innerHTML = html;
  understood.hidden = !html;
  read.classList.toggle("primary", !html);
}

form.addEventListener("input", () => {
  edits += 1;
  show("");
});

async function preview() {
  const asked = edits;
  const { html } = await request("POST", `${API}/paper/preview`, await fieldsOf(form));
  if (asked !== edits) return;
  show(html);
  understood.focus();
}

read.addEventListener("click", () => {
  show("");
  attempt(form, read, preview);
});
