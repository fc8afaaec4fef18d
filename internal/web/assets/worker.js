// The service worker. It shows push messages, and opens their page. It stores nothing, and no request passes through it.

/**
 * The parts of a service worker's scope that this one uses. The type checker knows only a window's.
 * @typedef {{kind: string, title: string, body: string, url: string, tag: string}} Message
 * @typedef {{waitUntil: (work: Promise<unknown>) => void, data: {json: () => Message} | null, notification: Notification}} WorkerEvent
 * @typedef {{url: string, focus: () => Promise<unknown>}} Tab
 * @typedef {object} Scope
 * @property {ServiceWorkerRegistration} registration
 * @property {{matchAll: (which: {includeUncontrolled: boolean}) => Promise<Tab[]>, openWindow: (url: string) => Promise<unknown>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 */

const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

worker.addEventListener('install', (event) => event.waitUntil(worker.skipWaiting()));

worker.addEventListener('push', (event) => {
  const { title = 'tictactoe', body = '', url = '/notices', tag = '' } = event.data?.json() ?? {};
  // A later message about a game replaces the earlier one, and must still be noticed.
  const options = { body, tag, renotify: tag !== '', icon: '/icons/192.png', data: url };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data, location.origin).href));
});

/** @param {string} address */
async function showPage(address) {
  const tab = (await worker.clients.matchAll({ includeUncontrolled: true })).find(({ url }) => url === address);
  await (tab ? tab.focus() : worker.clients.openWindow(address));
}
