// Shows the alerts that the server pushes, and opens their table. It caches nothing and sees no request.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {string} path */
function urlOf(path) {
  return new URL(path, worker.registration.scope).href;
}

/** @param {{title: string, body: string, path: string, tag: string}} alert */
function show({ title, body, path, tag }) {
  const [icon, badge] = ["icon-192", "badge"].map((name) => urlOf(`assets/latest/shared/${name}.png`));
  // An alert takes the place of its table's last one, and `renotify` has it sound all the same.
  const options = { body, tag, renotify: true, icon, badge, data: urlOf(path) };
  return worker.registration.showNotification(title, options);
}

/** @param {Notification} notification A tab that shows its table is brought forward, rather than another opened. */
async function openTable(notification) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const answer = tabs.length ? await fetch(notification.data).catch(() => null) : null;
  const showing = tabs.find((tab) => tab.url.split("#")[0] === answer?.url);
  await (showing ? showing.focus() : worker.clients.openWindow(notification.data));
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification));
});
