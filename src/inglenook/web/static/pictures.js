// Sending a chosen picture. page.js loads this when the first one is chosen.

import { sendFrom } from "./commands.js";
import { commandOf } from "./drafts.js";
import { attempt } from "./notices.js";
import { API } from "./requests.js";
import { upload } from "./uploading.js";

const PICTURES = `${API}/pictures`;

export async function addPicture(input) {
  const [form, label, file] = [input.closest("form"), input.closest("label"), input.files[0]];
  const text = form.elements[input.dataset.picture];
  if (!file) return;
  const address = "portrait" in input.dataset ? `${PICTURES}?portrait=true` : PICTURES;
  text?.setCustomValidity("The picture is still on its way.");
  await attempt(form, label, async () => {
    const { id } = await upload(address, file, input.dataset);
    if (text) putInto(text, id, label);
    else await sendWith(form, id);
  });
  input.value = "";
  text?.setCustomValidity("");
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
  form.dataset.command = JSON.stringify({ ...commandOf(form), picture });
  return sendFrom(form, null);
}
