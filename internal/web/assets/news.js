// Follows the server's news for this tab: moves in its game, changes in its tournament, and all that waits for the visitor.

import { showChallenges } from './challenges.js';
import { all, say } from './dom.js';
import { applyUpdate } from './game.js';
import { refreshInView } from './live.js';
import { serve } from './stream.js';
import { showChange } from './tournament.js';

/** @typedef {{player: string, waiting: number, challenges: string, unread: string}} OwnNews */
/** @typedef {import('./game.js').Update | import('./tournament.js').Change | OwnNews | {lost: true}} News */

const player = document.body.dataset.player ?? '';
/** A stream starts with news or with word of its failure, so a worker that says nothing for this long is dead. */
const workerPatience = 15000;
let shared = 'SharedWorker' in window;
let waiting = Number(document.getElementById('waiting-count')?.textContent ?? 0);
/** @type {MessagePort | null} */
let port = null;
/** The game and the tournament that the stream was last asked for, or null if it was asked for nothing. */
let followed = /** @type {string | null} */ (null);
/** The count of unread notices that readAlong last acted on. */
let lastUnread = '';

function openPort() {
  const { port1, port2 } = new MessageChannel();
  if (!shared) serve(port2);
  const opened = shared ? new SharedWorker('/assets/stream.js', { type: 'module' }).port : port1;
  const silence = shared ? setTimeout(leaveWorker, workerPatience) : 0;
  opened.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
    clearTimeout(silence);
    receive(data);
  };
  return opened;
}

/** Gives the tab a connection of its own. */
function leaveWorker() {
  port?.postMessage(null);
  port?.close();
  shared = false;
  port = null;
  followed = null;
  follow();
}

/** Tells the stream what this tab shows, if that has changed. */
export function follow() {
  const { game = '', seq = '0', tournament = '' } = document.getElementById('live')?.dataset ?? {};
  // With a connection of its own, a hidden tab would keep one from the others.
  const wanted = (player || game || tournament) && (shared || !document.hidden) ? `${game} ${tournament}` : null;
  if (wanted === followed) return;
  followed = wanted;
  port = port ?? openPort();
  port.postMessage(wanted === null ? null : { player, game, seq: Number(seq), tournament });
}

export function listenToNews() {
  document.addEventListener('visibilitychange', follow);
  document.addEventListener('visibilitychange', readAlong);
  addEventListener('pageshow', follow);
  addEventListener('pagehide', () => {
    followed = null;
    port?.postMessage(null);
  });
}

/** @param {News} news */
function receive(news) {
  if ('game' in news) {
    applyUpdate(news);
  } else if ('tournament' in news) {
    showChange(news);
  } else if ('lost' in news) {
    refreshInView();
  } else if (news.player !== player) {
    location.reload(); // Another tab has logged in or out.
  } else {
    waiting = news.waiting;
    showChallenges(news.challenges);
    say('unread', news.unread);
    readAlong();
    if (document.querySelector('[data-follows=own]')) refreshInView();
  }
  showWaiting();
}

/** Has notices marked as read if they tell only of the game that its player is looking at. */
async function readAlong() {
  const game = document.getElementById('live')?.dataset.reads;
  const unread = document.getElementById('unread')?.textContent ?? '';
  if (!game || document.hidden || unread === lastUnread) return;
  lastUnread = unread;
  if (!unread) return;
  await fetch('/notices/read', { method: 'POST', body: new URLSearchParams({ game }), redirect: 'manual' }).catch(() => null);
  followed = null; // A new stream tells every tab the new count.
  follow();
}

/** Shows how many games wait, in the header and in the tab's title. */
export function showWaiting() {
  say('waiting-count', String(waiting));
  document.getElementById('waiting')?.toggleAttribute('hidden', waiting === 0);
  document.title = (waiting > 0 ? `(${waiting}) ` : '') + document.title.replace(/^\(\d+\) /, '');
  for (const link of all('#next')) link.hidden = waiting <= all('.player.mine.active').length;
}
