// Keeps the page's live part as the server would draw it now. An event only says
// that it is time to look again, so a lost event or connection loses nothing.

import { all, say, within } from './dom.js';
import { learnClock } from './time.js';

const retryDelay = 1500;
const answerDelay = 30000;
/** A browser has only six connections to a server, so a hidden tab asks this often in place of a stream. */
const hiddenDelay = 10000;
const headers = { 'X-Requested-With': 'fetch' };

/** @type {EventSource | null} */
let stream = null;
let timer = 0;
/** Requests run one after another, so an older page never replaces a newer. */
let queue = Promise.resolve();
let refreshQueued = false;
let prepare = () => {};

/** @returns {HTMLElement | null} */
const livePart = () => document.getElementById('live');

/**
 * Tells one state of the live part from another. Replacing it needlessly could swallow a click.
 * @param {HTMLElement | null} part as the server sent it
 */
const versionOf = (part) => part?.dataset.version ?? part?.innerHTML;
let shownVersion = versionOf(livePart());

/** @param {() => void} afterChange runs whenever the live part was replaced */
export function goLive(afterChange) {
  if (!livePart()) return;
  prepare = afterChange;
  document.addEventListener('submit', send);
  document.addEventListener('visibilitychange', refresh);
  addEventListener('online', refresh);
  addEventListener('pagehide', disconnect);
  addEventListener('pageshow', (event) => event.persisted && refresh());
  connect();
}

function disconnect() {
  stream?.close();
  stream = null;
}

function connect() {
  const address = livePart()?.dataset.stream;
  clearTimeout(timer);
  if (stream && (document.hidden || new URL(stream.url).pathname !== address?.split('?')[0])) disconnect();
  if (!address || stream) return;
  if (document.hidden) {
    timer = setTimeout(refresh, hiddenDelay);
    return;
  }
  stream = new EventSource(address);
  stream.onopen = stream.onmessage = refresh;
  stream.onerror = () => {
    disconnect();
    timer = setTimeout(refresh, retryDelay);
  };
}

function refresh() {
  if (refreshQueued) return;
  refreshQueued = true;
  queue = queue.then(async () => {
    refreshQueued = false;
    if (await load(`${livePart()?.dataset.url}${location.search}`, { headers }, false)) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, retryDelay);
  });
}

/**
 * Sends a form without leaving the page. Each of these is safe to send again, and
 * is, until the server answers.
 * @param {SubmitEvent} event
 */
function send(event) {
  const form = within(event, 'form[data-in-place]');
  if (!(form instanceof HTMLFormElement) || !(event.submitter instanceof HTMLButtonElement)) return;
  event.preventDefault();
  if ('sending' in document.body.dataset) return;
  document.body.dataset.sending = '';
  const body = new URLSearchParams([[event.submitter.name, event.submitter.value]]);
  new FormData(form).forEach((value, name) => body.append(name, String(value)));
  queue = queue.then(async () => {
    while (!await load(form.getAttribute('action') ?? '', { method: 'POST', headers, body }, true)) {
      await new Promise((resolve) => { setTimeout(resolve, retryDelay); });
    }
    delete document.body.dataset.sending;
  });
}

/**
 * Fetches a page and takes its live part.
 * @param {string} address
 * @param {RequestInit} request
 * @param {boolean} sent whether this is a form, whose answer shows even if the version is the same
 * @returns {Promise<boolean>} false if the server did not answer
 */
async function load(address, request, sent) {
  let response, page;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), answerDelay);
  try {
    response = await fetch(address, { ...request, signal: patience.signal });
    if (response.status <= 500) page = new DOMParser().parseFromString(await response.text(), 'text/html');
  } catch {
    page = undefined;
  }
  document.getElementById('offline')?.toggleAttribute('hidden', Boolean(page));
  if (!response || !page) return false;
  learnClock(response);
  const fresh = page.getElementById('live');
  if (response.redirected && fresh?.dataset.url !== livePart()?.dataset.url) {
    location.assign(response.url); // Another game, or the log-in.
  } else if (!fresh) {
    say('announcer', page.querySelector('[role=alert]')?.textContent ?? '');
    location.reload();
  } else {
    if (sent) history.replaceState(null, '', fresh.dataset.url); // The answer is the live game, and not a ply.
    if (sent || versionOf(fresh) !== shownVersion) replace(fresh, page.title);
    connect();
  }
  return true;
}

/**
 * Swaps in a new live part, and keeps the focus and the board's scroll position.
 * @param {HTMLElement} fresh
 * @param {string} title
 */
function replace(fresh, title) {
  const old = livePart();
  const focused = old?.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = document.getElementById('board')?.scrollLeft ?? 0;
  const news = fresh.dataset.announce !== old?.dataset.announce;
  /** @param {Element} element */
  const identity = (element) => element.id || element.getAttribute('value') || element.getAttribute('href') || element.getAttribute('name');
  shownVersion = versionOf(fresh);
  old?.replaceWith(fresh);
  document.title = title;
  document.getElementById('board')?.scrollTo(scrolled, 0);
  const twin = focused && all('a, button, input, select', fresh).find((element) => identity(element) === identity(focused));
  twin?.focus({ preventScroll: true });
  if (news) say('announcer', fresh.dataset.announce ?? '');
  prepare();
  if (focused && !twin) all('#board[tabindex], #board [tabindex="0"]')[0]?.focus({ preventScroll: true });
}
