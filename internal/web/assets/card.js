// Fills in the log-in form from a scanned card's address.

import { input } from './dom.js';

/** @returns {boolean} whether the address held a card */
function readCard() {
  const card = new URLSearchParams(location.hash.slice(1));
  const [name, password] = [input('card-name'), input('card-password')];
  if (!name || !password || !card.has('password')) return false;
  name.value = card.get('name') ?? '';
  password.value = card.get('password') ?? '';
  history.replaceState(null, '', location.pathname); // The next pupil must not get back to it.
  return true;
}

const form = document.querySelector('form[data-at-once]');
if (readCard() && form instanceof HTMLFormElement) form.submit();
// Any site that opened this window can change its fragment, so a later card waits for a press.
addEventListener('hashchange', readCard);
