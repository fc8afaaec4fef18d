// Keeps a page's live parts as the server would draw them now, and sends their forms
// without leaving the page. A live part has an id and the attribute data-live.

import { all, say, within } from './dom.js';
import { play } from './sound.js';
import { learnClock } from './time.js';

const retryDelay = 1500;
const answerDelay = 30000;

/** Requests run one after another, so an older page seldom replaces a newer. If one does, it is fetched again. */
let queue = Promise.resolve();
let refreshQueued = false;
let timer = 0;
let prepare = () => {};
/** @type {(update: import('./game.js').Update) => void} */
let applyUpdate = () => {};

/**
 * What each part was when it came from the server. Replacing one needlessly could swallow a click.
 * @type {Map<string, string>}
 */
const versions = new Map();
const versionOf = (/** @type {HTMLElement} */ part) => part.dataset.version ?? part.innerHTML;

/**
 * @param {() => void} afterChange runs whenever a part was replaced
 * @param {typeof applyUpdate} onUpdate takes the rows with which the server answers a move
 */
export function goLive(afterChange, onUpdate) {
  prepare = afterChange;
  applyUpdate = onUpdate;
  for (const part of all('[data-live]')) versions.set(part.id, versionOf(part));
  document.addEventListener('submit', submit);
  document.addEventListener('click', followLink);
  document.addEventListener('visibilitychange', refreshInView);
  addEventListener('online', refresh);
  addEventListener('pageshow', (event) => event.persisted && refresh());
  const seconds = Number(all('[data-every]')[0]?.dataset.every);
  if (seconds) setInterval(refreshInView, 1000 * seconds);
}

/** @returns {string} where to fetch this page. After a refused form, the browser's own address is the form's. */
function pageAddress() {
  if (document.getElementById('practice')) return '/';
  return (document.getElementById('live')?.dataset.url ?? location.pathname) + location.search;
}

/** Refreshes the page unless its tab is hidden. A hidden tab catches up when it is shown. */
export function refreshInView() {
  if (!document.hidden) refresh();
}

/** Fetches the page, and replaces the parts that have changed. */
export function refresh() {
  if (refreshQueued || versions.size === 0) return;
  refreshQueued = true;
  queue = queue.then(async () => {
    refreshQueued = false;
    if (await load(pageAddress(), {}, null)) return;
    clearTimeout(timer);
    timer = setTimeout(refreshInView, retryDelay);
  });
}

/** @param {SubmitEvent} event */
function submit(event) {
  const form = within(event, 'form[data-in-place]');
  if (!(form instanceof HTMLFormElement) || !(event.submitter instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const fields = new URLSearchParams([[event.submitter.name, event.submitter.value]]);
  new FormData(form).forEach((value, name) => fields.append(name, String(value)));
  if (fields.has('next') && form.closest('#live')) fields.set('next', pageAddress()); // A replay may have moved on.
  const address = form.getAttribute('action')?.split('#')[0] ?? '';
  if (form.getAttribute('method') === 'post') send(form, address, { method: 'POST', body: fields });
  else send(form, `${address}?${fields}`, {});
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = within(event, '[data-part] a:not([data-leaves])');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  send(link, link.getAttribute('href') ?? '', {});
}

/** @returns {string} the last row of its game that the page shows, if it shows a game */
const shownSeq = () => document.getElementById('live')?.dataset.seq ?? '';

/**
 * A stream can show a move, and even the reply to it, before the move's own answer comes. The visitor may then act again.
 * @returns {boolean} whether a request is under way, and the page has not moved on since it was made
 */
export function awaitsAnswer() {
  return document.body.dataset.sending === shownSeq();
}

/**
 * Each of these requests is safe to send again, and is, until the server answers.
 * @param {HTMLElement} from the form or the link
 * @param {string} address
 * @param {RequestInit} request
 */
function send(from, address, request) {
  if (awaitsAnswer()) return;
  // The answer that the page has overtaken may never come, and a clock may be running.
  if ('sending' in document.body.dataset) queue = Promise.resolve();
  const seq = shownSeq();
  document.body.dataset.sending = seq;
  const [part] = all('[data-live]').filter((candidate) => candidate.contains(from));
  queue = queue.then(async () => {
    while (!await load(address, request, part)) {
      await new Promise((resolve) => { setTimeout(resolve, retryDelay); });
    }
    if (document.body.dataset.sending === seq) delete document.body.dataset.sending;
  });
}

/**
 * @param {string} address
 * @param {RequestInit} request
 * @param {HTMLElement | null} sender the part that a form or a link was in, which shows the answer in any case
 * @returns {Promise<boolean>} false if the server did not answer
 */
async function load(address, request, sender) {
  let response, text;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), answerDelay);
  const headers = { 'X-Requested-With': 'fetch', 'X-Part': sender?.matches('[data-part]') ? sender.id : '' };
  try {
    response = await fetch(address, { ...request, headers, signal: patience.signal });
    // A visitor is told that their own request failed. A page that only refreshes stays as it is.
    if (response.status < 500 || response.status === 500 && sender) text = await response.text();
  } catch {
    text = undefined;
  }
  document.getElementById('offline')?.toggleAttribute('hidden', text !== undefined);
  if (!response || text === undefined) return false;
  if (response.headers.get('Content-Type')?.startsWith('application/json')) {
    JSON.parse(text).forEach(applyUpdate);
  } else {
    showPage(new DOMParser().parseFromString(text, 'text/html'), response, sender);
  }
  return true;
}

/**
 * @param {Document} page
 * @param {Response} response
 * @param {HTMLElement | null} sender
 */
function showPage(page, response, sender) {
  learnClock(page, performance.now());
  const parts = sender ? all(`#${sender.id}`) : all('[data-live]:not([data-part])');
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (!fresh || !part.matches('[data-part]') && fresh.dataset.url !== part.dataset.url) {
      say('announcer', page.querySelector('[role=alert]')?.textContent ?? '');
      if (response.redirected) location.assign(response.url); // Another game, or the log-in.
      else location.reload();
      return;
    }
    const ahead = Number(fresh.dataset.seq ?? 0) - Number(part.dataset.seq ?? 0);
    if (sender) history.replaceState(null, '', response.redirected ? response.url : fresh.dataset.url);
    if (!sender && ahead <= 0 && versionOf(fresh) === versions.get(part.id)) continue;
    replace(part, fresh, page.title);
    if (ahead < 0) refresh(); // A move came while the answer was on its way.
  }
}

/**
 * Swaps in a new part, and keeps the focus.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 * @param {string} title
 */
function replace(old, fresh, title) {
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const identity = (/** @type {Element} */ element) => element.id || element.getAttribute('value') || element.getAttribute('href') || element.getAttribute('name');
  const marks = (/** @type {HTMLElement} */ part) => all('#board .x, #board .o', part).length;
  if (fresh.matches('[data-over]') && !old.matches('[data-over]')) play('end');
  else if (old.matches('[data-waiting]') && !fresh.matches('[data-waiting]')) play('start');
  else if (marks(fresh) > marks(old)) play('move');
  versions.set(fresh.id, versionOf(fresh));
  old.replaceWith(fresh);
  if (title) document.title = title;
  const twin = focused && all('a, button, input, select', fresh).find((element) => identity(element) === identity(focused));
  twin?.focus({ preventScroll: true });
  if (fresh.dataset.announce !== old.dataset.announce) say('announcer', fresh.dataset.announce ?? '');
  prepare();
  if (focused && !twin) all('#board[tabindex], #board [tabindex="0"]')[0]?.focus({ preventScroll: true });
}
