"""Has a browser subscribe with the mock push service of `tests/alerts/mocks.py`, in place of its maker's."""

import json

_SUBSCRIBING = """
if (window.PushManager) {
  const KEY = "mock subscription";
  const kept = () => JSON.parse(localStorage.getItem(KEY));
  PushManager.prototype.getSubscription = async () =>
    kept() && { ...kept(), toJSON: kept, unsubscribe: async () => localStorage.removeItem(KEY) };
  PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
    localStorage.setItem(KEY, JSON.stringify(await subscribeWithMock(applicationServerKey)));
    return this.getSubscription();
  };
  // The headless shell has no notifications, and so always says "denied".
  Object.defineProperty(Notification, "permission", { get: () => window.permission ?? "granted" });
  Notification.requestPermission = async () => Notification.permission;
}
"""


def allow_pushes(page, mock):
    """Call it before the page loads. Returns the browser's subscriptions, a list that grows with each new one."""
    made = []

    def subscribe(server_key):
        made.append(mock.browser(server_key))
        return made[-1].subscription

    page.context.expose_function("subscribeWithMock", subscribe)
    page.context.add_init_script(_SUBSCRIBING)
    return made


def show_in_worker(page, alert):
    """Hands a decrypted push to the real service worker. Returns the notification that it asks for."""
    (worker,) = page.context.service_workers
    return worker.evaluate(
        """(data) => new Promise((shown) => {
            registration.showNotification = async (title, options) => shown({ title, ...options });
            dispatchEvent(new PushEvent("push", { data }));
        })""",
        json.dumps(alert),
    )


def click_in_worker(page, notification):
    """Returns what the service worker does about a click on it: focus a tab or open one, and its address."""
    (worker,) = page.context.service_workers
    return worker.evaluate(
        """(data) => new Promise((done) => {
            WindowClient.prototype.focus = async function () { done(["focus", this.url]); };
            clients.openWindow = async (url) => done(["open", url]);
            const click = new ExtendableEvent("notificationclick");
            dispatchEvent(Object.assign(click, { notification: { data, close() {} }, waitUntil() {} }));
        })""",
        notification["data"],
    )
