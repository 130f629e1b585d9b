// The socket: it keeps this screen's panels current, and comes back by itself when it drops.

import { keepingPlace } from "./anchoring.js";
import { keepingFocus } from "./focus.js";
import { ahead, catchUp, morph } from "./morph.js";
import { API } from "./requests.js";
import { afterRolls } from "./roll.js";
import { openSheet, showSheet } from "./sheets.js";

const NO_SEAT = 4403;
const TRY_AGAIN = 1013;
const ASK_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 4000;
const WIDE = matchMedia("(min-width: 56rem)");

const panels = () => [...document.querySelectorAll("[data-panel]")];
// A phone does not show the wings, so they are not drawn for it.
const wanted = () => [
  ...panels().filter((panel) => WIDE.matches || !panel.closest(".wings")).map((panel) => panel.dataset.panel),
  openSheet(),
].filter(Boolean);

const { subject, display } = document.body.dataset;
const offline = document.getElementById("offline");
const dropped = offline.textContent;
let socket, retry, silence, failures = 0, echoes = 0;

function connect() {
  clearTimeout(retry);
  const query = new URLSearchParams({ panels: wanted(), subject, display });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${API}/socket?${query}`);
  socket.onopen = () => {
    if (query.get("panels") !== String(wanted())) askForPanels();
    if (ahead.size) askForEcho();
    ping();
  };
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ code, reason }) => {
    if (code === NO_SEAT) {
      // A device that signs itself out leaves when its answer comes, which a reload would cut off.
      return setTimeout(() => location.reload(), "signingOut" in document.body.dataset ? ANSWER_WITHIN_MS : 0);
    }
    drop();
    if (code === TRY_AGAIN) offline.textContent = reason;
  };
}

function send(text) {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}

const askForPanels = () => send(`panels:${wanted()}`);
// It comes back after all that had been saved when it was asked for.
const askForEcho = () => send(`echo:${++echoes}`);
// Whoever is looking is sent no notices.
const ping = () => send(document.hidden ? "?" : "looking");

function hear({ ":rolls": rolls = [], ":echo": echo, pause, ...changed }) {
  clearTimeout(silence);
  failures = 0;
  document.body.dataset.live = "";
  if (!offline.hidden) keepingPlace(() => (offline.hidden = true));
  // A pause waits for nothing.
  if (pause !== undefined) show({ pause });
  afterRolls(rolls, () => {
    show(changed);
    if (echo !== String(echoes)) return;
    ahead.clear();
    catchUp();
  });
}

function show(changed) {
  const stale = panels().filter((panel) => panel.dataset.panel in changed);
  const sheet = changed[openSheet()];
  if (!stale.length && sheet === undefined) return;
  keepingPlace(() => {
    keepingFocus(stale, () => {
      stale.forEach((panel) => morph(panel, changed[panel.dataset.panel]));
      if (sheet !== undefined) showSheet(sheet);
    });
  });
  document.dispatchEvent(new Event("updated"));
}

function hangUp() {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

function drop() {
  hangUp();
  offline.textContent = dropped;
  keepingPlace(() => (offline.hidden = false));
  delete document.body.dataset.live;
  clearTimeout(silence);
  clearTimeout(retry);
  retry = setTimeout(connect, Math.min(3000, 200 * 2 ** failures++) * (0.5 + Math.random()));
}

function ask() {
  if (socket.readyState > WebSocket.OPEN) return;
  ping();
  clearTimeout(silence);
  silence = setTimeout(drop, ANSWER_WITHIN_MS);
}

function wake() {
  if (socket.readyState > WebSocket.OPEN) connect();
  else ask();
}

connect();
setInterval(ask, ASK_EVERY_MS);
document.addEventListener("panelschange", askForPanels);
document.addEventListener("saved", ({ target }) => {
  if (!target.matches("[data-send-on-change]")) return;
  ahead.add(target);
  askForEcho();
});
WIDE.addEventListener("change", askForPanels);
addEventListener("offline", drop);
addEventListener("online", wake);
document.addEventListener("visibilitychange", () => (document.hidden ? ping() : wake()));
