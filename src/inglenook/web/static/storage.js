// What this browser keeps: for the device, for the tab, and for a seat until it is signed out.

const { seat, stranger } = document.documentElement.dataset;
const campaign = location.pathname.match(/^\/c\/([^/]+)/)?.[1] ?? "";
const CAMPAIGN_PREFIX = `kept ${campaign} `;
const SEAT_PREFIX = `${CAMPAIGN_PREFIX}${seat} `;

// What the browser will not keep, or has no room for, lasts as long as the page.
function opened(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}
export const thisTab = opened("sessionStorage");
const [local, overflow] = [opened("localStorage"), {}];

export const kept = (key) => overflow[key] ?? local[key];
const keysUnder = (prefix) => Object.keys({ ...local, ...overflow }).filter((key) => key.startsWith(prefix));

export function keep(key, text) {
  try {
    local[key] = text;
    delete overflow[key];
  } catch {
    overflow[key] = text;
  }
}

function forget(key) {
  delete overflow[key];
  delete local[key];
}

export class SeatStorage {
  constructor(name) {
    this.prefix = `${SEAT_PREFIX}${name} `;
  }

  get(key) {
    return JSON.parse(kept(this.prefix + key) ?? null);
  }

  set(key, value) {
    keep(this.prefix + key, JSON.stringify(value));
  }

  delete(key) {
    forget(this.prefix + key);
  }

  values() {
    return keysUnder(this.prefix).map((key) => JSON.parse(kept(key)));
  }

  // `listener` is given each key that another browser tab changes.
  watch(listener) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.prefix)) listener(key.slice(this.prefix.length));
    });
  }
}

export const forgetSeat = () => keysUnder(SEAT_PREFIX).forEach(forget);

// This device has been signed out. A deleted campaign's drafts stay, since it can be brought back.
if (stranger !== undefined) keysUnder(CAMPAIGN_PREFIX).forEach(forget);
