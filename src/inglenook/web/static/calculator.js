// The calculator: every change to a form redraws the charts beside it.
// A field named `count` is not sent: it shows the parts whose `data-needs` it reaches.

import { fieldsOf } from "./fields.js";
import { keepAnswered } from "./odds.js";

for (const form of document.querySelectorAll("[data-chart]")) {
  const redraw = keepAnswered(form.parentElement.querySelector("[data-answer]"), async () => {
    const wrong = form.querySelector("input:invalid");
    if (wrong) {
      const message = `${wrong.labels[0].textContent}: a whole number from ${wrong.min} to ${wrong.max}.`;
      return new Response(JSON.stringify({ message }), { status: 422 });
    }
    const { count, ...question } = await fieldsOf(form);
    const headers = { "content-type": "application/json" };
    return fetch(form.dataset.chart, { method: "POST", headers, body: JSON.stringify(question) });
  });

  function update() {
    for (const part of form.querySelectorAll("[data-needs]")) {
      part.hidden = part.disabled = Number(part.dataset.needs) > form.elements.count.value;
    }
    redraw();
  }

  form.addEventListener("input", ({ target }) => {
    if (target.checked && target.dataset.excludes) form.elements[target.dataset.excludes].checked = false;
    update();
  });
  update();
}
