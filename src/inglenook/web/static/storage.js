// What this browser keeps for the seat that the page is shown to, until that seat is signed out.

const { seat, stranger } = document.documentElement.dataset;
const campaign = location.pathname.match(/^\/c\/([^/]+)/)?.[1] ?? "";
const CAMPAIGN_PREFIX = `kept ${campaign} `;
const SEAT_PREFIX = `${CAMPAIGN_PREFIX}${seat} `;

// What the browser had no room for lasts as long as the page.
const overflow = new Map();

const keysUnder = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

export class SeatStorage {
  constructor(name) {
    this.prefix = `${SEAT_PREFIX}${name} `;
  }

  get(key) {
    return JSON.parse(overflow.get(this.prefix + key) ?? localStorage.getItem(this.prefix + key));
  }

  set(key, value) {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      overflow.delete(this.prefix + key);
    } catch {
      overflow.set(this.prefix + key, JSON.stringify(value));
    }
  }

  delete(key) {
    overflow.delete(this.prefix + key);
    localStorage.removeItem(this.prefix + key);
  }

  values() {
    return keysUnder(this.prefix).map((key) => JSON.parse(localStorage.getItem(key)));
  }

  // `listener` is given each key that another browser tab changes.
  watch(listener) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.prefix)) listener(key.slice(this.prefix.length));
    });
  }
}

function forget(prefix) {
  overflow.clear();
  for (const key of keysUnder(prefix)) localStorage.removeItem(key);
}

export const forgetSeat = () => forget(SEAT_PREFIX);

// This device has been signed out. A deleted campaign's drafts stay, since it can be brought back.
if (stranger !== undefined) forget(CAMPAIGN_PREFIX);
