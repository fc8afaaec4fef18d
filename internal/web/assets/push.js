// Turns push on for this device. Only the page of channels loads it.

import { all, input, say } from './dom.js';

const iOS = /iPhone|iPad/.test(navigator.userAgent) || /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** @returns {string} which of the page's explanations applies to this device */
function situation() {
  if (!isSecureContext) return 'insecure';
  if (iOS && !matchMedia('(display-mode: standalone)').matches) return 'install';
  if (!('serviceWorker' in navigator && 'PushManager' in window)) return 'unable';
  return Notification.permission === 'denied' ? 'denied' : 'able';
}

function explain() {
  for (const part of all('[data-push]')) part.hidden = part.dataset.push !== situation();
}

/** @returns {Promise<ServiceWorkerRegistration>} */
async function startWorker() {
  await navigator.serviceWorker.register('/assets/worker.js', { scope: '/' });
  return navigator.serviceWorker.ready;
}

/** @param {HTMLFormElement} form */
async function subscribe(form) {
  // Safari asks only while the press is fresh, so this comes first.
  if (await Notification.requestPermission() !== 'granted') {
    explain();
    say('push-problem', 'Notifications were not allowed.');
    return;
  }
  const { pushManager } = await startWorker();
  // An earlier subscription may be dead, or bound to another server's key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint = '', keys = {} } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key })).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) input(`push-${name}`)?.setAttribute('value', value);
  form.submit();
}

explain();
if (situation() === 'able') startWorker().catch(() => say('push-problem', 'This browser did not start the part that receives notifications.'));

const pushForm = document.getElementById('push-form');
if (pushForm instanceof HTMLFormElement) {
  pushForm.addEventListener('submit', (event) => {
    event.preventDefault();
    say('push-problem', '');
    subscribe(pushForm).catch((/** @type {Error} */ error) => say('push-problem', `The browser could not turn push on: ${error.message}`));
  });
}
