// Keeps the challenges on every page up to date, and turns one down without leaving the page.

import { all, say, within } from './dom.js';
import { play } from './sound.js';

/** Requests run one after another, so an older list never replaces a newer. */
let queue = Promise.resolve();

/**
 * Fetches the challenges, unless the page shows this version of them.
 * @param {string} version
 */
export function showChallenges(version) {
  queue = queue.then(() => (document.getElementById('challenges')?.dataset.version === version ? undefined : load()));
}

export function listenToChallenges() {
  document.addEventListener('submit', (event) => {
    const form = within(event, '#challenges form');
    const address = event.submitter?.getAttribute('formaction');
    if (!(form instanceof HTMLFormElement) || !address) return; // Accepting leads to the game.
    event.preventDefault();
    const body = new URLSearchParams();
    new FormData(form).forEach((value, name) => body.append(name, String(value)));
    queue = queue.then(async () => {
      const answer = await fetch(address, { method: 'POST', body, redirect: 'manual' }).catch(() => null);
      if (answer?.type === 'opaqueredirect') return load();
      form.action = address; // The page that this leads to says what went wrong.
      return form.submit();
    });
  });
}

async function load() {
  const old = document.getElementById('challenges');
  if (!old) return;
  let text = '';
  try {
    const response = await fetch(`/challenges?${new URLSearchParams({ next: old.dataset.here ?? '' })}`, { headers: { 'X-Part': 'challenges' } });
    if (response.ok) text = await response.text();
  } catch {
    // The stream tells the version again when it is back.
  }
  const fresh = new DOMParser().parseFromString(text, 'text/html').getElementById('challenges');
  if (!fresh) return;
  const [arrived] = all('form', fresh).filter((form) => !document.getElementById(form.id));
  const hadFocus = old.contains(document.activeElement);
  old.replaceWith(fresh);
  if (hadFocus) all('a', fresh)[0]?.focus({ preventScroll: true });
  if (arrived) {
    play('start');
    say('announcer', arrived.querySelector('.text')?.textContent ?? '');
  }
}
