// Keeps the screen on during a session. Browsers allow it only over https, or on the host's own machine.

let lock = null;
let settling = Promise.resolve();

async function follow() {
  const wanted = !document.hidden && document.querySelector("[data-in-session]") !== null;
  const held = lock?.released === false;
  if (wanted && !held) lock = await navigator.wakeLock.request("screen");
  if (held && !wanted) await lock.release();
}

// A refusal, as on a low battery, is the browser's right. Safari grants it only after a tap.
const check = () => navigator.wakeLock && (settling = settling.then(follow).catch(() => {}));
for (const type of ["updated", "visibilitychange", "click"]) document.addEventListener(type, check);
check();
