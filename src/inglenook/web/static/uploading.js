// Sending a chosen file as it is, however large. page.js loads this when the first one is chosen.

import { attempt, toast } from "./notices.js";
import { answerTo, newId } from "./requests.js";
import { thisTab } from "./storage.js";

export async function upload(address, file, { mostBytes, advice = "" }) {
  // The server would refuse it too, but a browser sends it all before it listens.
  if (file.size > mostBytes) throw new Error(`That is too large. The limit is ${mostBytes / 1e6} MB. ${advice}`);
  // Until it is answered, the same file goes under the same key, so that it is kept only once.
  const name = `${address} ${file.name} ${file.size}`;
  const headers = { "idempotency-key": (thisTab[name] ??= newId()) };
  const answer = await answerTo(fetch(address, { method: "POST", headers, body: file }));
  delete thisTab[name];
  return answer;
}

export async function uploadFrom(input) {
  const { form, files: [file] } = input;
  input.disabled = true;
  toast(`Checking ${file.name}…`);
  await attempt(form, form, async () => {
    const answer = await upload(form.dataset.post, file, form.dataset);
    const page = answer.page ?? form.dataset.then;
    if (page) location.assign(page);
    form.dispatchEvent(new CustomEvent("saved", { bubbles: true, detail: answer }));
  });
  if (form.querySelector(".refusal")) toast("");
  input.disabled = false;
  form.reset();
}
