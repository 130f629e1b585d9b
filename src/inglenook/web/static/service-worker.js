// Shows a pushed notice, and opens its page at a tap. It caches nothing and sees no request.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// In turn: asking for the notices while one is being shown can make Chromium drop it.
let showing = Promise.resolve();
self.addEventListener("push", (event) => {
  const next = () => show(event.data.json());
  event.waitUntil((showing = showing.then(next, next)));
});

async function show({ title, body, page, tag, silent }) {
  const pictures = { icon: "/static/app/icon-192.png", badge: "/static/app/badge.png" };
  try {
    // Other browsers replace one with the same tag by themselves, but Safari stacks them.
    for (const earlier of await self.registration.getNotifications({ tag })) earlier.close();
  } finally {
    await self.registration.showNotification(title, { body, tag, silent, renotify: !silent, data: page, ...pictures });
  }
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data, self.location.origin).href));
});

// A window at the same table is turned to the page, unless it is a display.
async function openPage(page) {
  const table = page.slice(0, page.lastIndexOf("/") + 1);
  const windows = await self.clients.matchAll({ type: "window" });
  const atTable = windows.find(({ url }) => url.startsWith(table) && url !== `${table}display`);
  if (!atTable) return self.clients.openWindow(page);
  return Promise.allSettled([atTable.focus(), atTable.navigate(page)]);
}
