// The odds of the open conflict follow its pools, a moment behind the table itself.

import { keepAnswered } from "../odds.js";
import { pause } from "../outbox.js";
import { API } from "../requests.js";

const AFTER_THE_PAINT_MS = 50;
let place, redraw, asked;

const isOpen = () => Boolean(place.querySelector("details[open]"));

function follow() {
  const found = document.getElementById("odds");
  if (!found) return;
  if (found !== place) {
    [place, asked] = [found, null];
    redraw = keepAnswered(place, async () => {
      await pause(AFTER_THE_PAINT_MS);
      return fetch(`${API}/odds/chart?purchases=${isOpen()}`);
    });
  }
  const pools = [...document.querySelectorAll(".fighter :is(b, .detail), .against")].map((each) => each.textContent);
  const question = `${pools} ${isOpen()}`;
  if (question !== asked || place.querySelector(".refusal")) redraw();
  asked = question;
}

document.addEventListener("updated", follow);
document.addEventListener("toggle", follow, true);
follow();
