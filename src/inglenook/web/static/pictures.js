// Sending a chosen picture. page.js loads this when the first one is chosen.

import { sendFrom } from "./commands.js";
import { clearRefusal, showRefusal } from "./notices.js";
import { answerTo } from "./requests.js";

const PICTURES = `/api/campaigns/${document.body.dataset.campaign}/pictures`;

export async function addPicture(input) {
  const [form, label, file] = [input.closest("form"), input.closest("label"), input.files[0]];
  const text = form.elements[input.dataset.picture];
  if (!file) return;
  clearRefusal(form);
  label.dataset.pending = "";
  text?.setCustomValidity("The picture is still on its way.");
  try {
    const id = await upload(file, input.dataset);
    if (text) putInto(text, id, label);
    else await sendWith(form, id);
  } catch (refusal) {
    showRefusal(form, refusal);
  } finally {
    input.value = "";
    text?.setCustomValidity("");
    delete label.dataset.pending;
  }
}

async function upload(file, { mostBytes, portrait }) {
  // The server would refuse it too, but a browser sends it all before it listens.
  if (file.size > mostBytes) throw new Error(`That is too large. The limit is ${mostBytes / 1e6} MB.`);
  const address = portrait === undefined ? PICTURES : `${PICTURES}?portrait=true`;
  return (await answerTo(fetch(address, { method: "POST", body: file }))).id;
}

function putInto(text, id, label) {
  const at = text.selectionEnd || text.value.length;
  const [before, after] = [text.value.slice(0, at).trimEnd(), text.value.slice(at).trimStart()];
  // A hidden field holds one picture, by its id.
  text.value = text.type === "hidden" ? id : `${before && `${before}\n\n`}![](picture:${id})\n\n${after}`;
  text.dispatchEvent(new Event("input", { bubbles: true }));

  const preview = Object.assign(new Image(), { src: `${PICTURES}/${id}`, alt: "Added", className: "added-picture" });
  preview.dataset.local = "";
  label.after(preview);
  // The box has grown, and the code in it means little without the picture.
  preview.scrollIntoView({ block: "nearest" });
  const dropIfGone = () => text.value.includes(id) || preview.remove();
  text.addEventListener("input", dropIfGone);
  text.form.addEventListener("reset", () => preview.remove());
}

function sendWith(form, picture) {
  form.dataset.command = JSON.stringify({ ...JSON.parse(form.dataset.command), picture });
  return sendFrom(form, null);
}
