// A screen at a table: live panels, the current tab, and calling the player whose turn it is.

import { keepLive } from "./live.js";
import "./welcome.js";

const title = document.title;
const chimeSwitch = document.getElementById("chime");
let awaited = false;
let audio;

function chime() {
  if (!audio) return;
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.frequency.value = 880;
  volume.gain.setValueAtTime(0.2, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.9);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.9);
}

function callPlayer() {
  const mine = document.querySelector(".prompt[data-mine]") !== null;
  document.title = mine ? `● Your turn · ${title}` : title;
  if (mine && !awaited && localStorage.chime) chime();
  awaited = mine;
}

// Browsers allow sound only after a tap.
document.addEventListener("click", () => {
  if (localStorage.chime) audio ??= new AudioContext();
});

if (chimeSwitch) {
  chimeSwitch.checked = Boolean(localStorage.chime);
  chimeSwitch.addEventListener("click", () => {
    localStorage.chime = chimeSwitch.checked ? "on" : "";
    if (chimeSwitch.checked) setTimeout(chime);
  });
}

for (const tab of document.querySelectorAll(".tabs a")) {
  if (`${location.pathname}/`.startsWith(`${tab.pathname}/`)) tab.setAttribute("aria-current", "page");
}
document.body.classList.toggle("on-table", location.pathname.endsWith("/table"));

document.addEventListener("updated", callPlayer);
callPlayer();
keepLive();
