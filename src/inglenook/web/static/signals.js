// Sound and vibration. Each is off until the player switches it on, for this device.

import { keep, kept } from "./storage.js";

let audio;

function tone(type, pitch, loudness, length, delay = 0) {
  const [wave, volume, start] = [audio.createOscillator(), audio.createGain(), audio.currentTime + delay];
  wave.type = type;
  wave.frequency.value = pitch;
  volume.gain.setValueAtTime(loudness, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + length);
}

const clack = (delay) => tone("triangle", 700 + 900 * Math.random(), 0.3, 0.035, delay);

const SIGNALS = {
  turn: { choice: "chime", sound: () => tone("sine", 880, 0.2, 0.9), buzz: [80, 60, 80] },
  fall: { choice: "rattle", sound: () => [0, 0.06, 0.1, 0.19, 0.27, 0.4, 0.55].forEach(clack), buzz: [20, 50, 20, 80, 30] },
  knock: { choice: "rattle", sound: () => tone("triangle", 260, 0.4, 0.09), buzz: [25] },
};

export function signal(name) {
  const { choice, sound, buzz } = SIGNALS[name];
  if (audio && kept(choice)) sound();
  if (kept("vibrate")) navigator.vibrate?.(buzz);
}

// Browsers allow sound only after a tap.
document.addEventListener("click", () => {
  if (kept("chime") || kept("rattle")) audio ??= new AudioContext();
});

for (const toggle of document.querySelectorAll("#signals input")) {
  toggle.checked = Boolean(kept(toggle.name));
  toggle.parentElement.hidden = toggle.name === "vibrate" && !navigator.vibrate;
  toggle.addEventListener("click", () => {
    keep(toggle.name, toggle.checked ? "on" : "");
    if (toggle.checked && toggle.name !== "skip") setTimeout(signal, 0, toggle.name === "chime" ? "turn" : "fall");
  });
}
