// A page is shown before its modules have arrived. What a player does meanwhile waits here for them.
// Without this a tap would be lost, and a form would put what was typed into the address.
// It is a plain script, so that it runs before anything is shown.

{
  const held = [];
  const holding = new AbortController();
  const options = { capture: true, signal: holding.signal };
  let incomplete = false;

  const hold = (event) => {
    if (event.type === "click" && !event.target.closest(incomplete ? "button" : "button, a[href]")) return;
    event.preventDefault();
    event.stopPropagation();
    held.push([event.target, new event.constructor(event.type, event)]);
  };

  const release = () => {
    if (incomplete) {
      document.getElementById("toast").textContent = "Part of this page did not arrive. Reload it to go on.";
      return;
    }
    holding.abort();
    for (const [target, event] of held) {
      // A question would have covered whatever was tapped after it.
      if (document.querySelector("dialog[open]")) break;
      target.dispatchEvent(event);
    }
  };

  for (const type of ["click", "submit", "input", "change"]) addEventListener(type, hold, options);
  addEventListener("error", ({ target }) => (incomplete ||= target instanceof HTMLScriptElement), options);
  addEventListener("DOMContentLoaded", release);
}
