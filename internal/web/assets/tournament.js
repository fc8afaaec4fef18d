// Keeps a tournament's pages up to date, and takes a player to their next game.

import { all } from './dom.js';
import { refreshInView } from './live.js';
import { play } from './sound.js';

/** @typedef {{tournament: string, version: string}} Change */

/** A busy arena changes many times a second, so a page waits this long between two fetches. */
const refreshGap = 1000;
/** A player sees the end of one game for this long before the next opens. */
const lookAtResult = 2000;

let refreshed = -refreshGap;
let refreshTimer = 0;
let openTimer = 0;

/**
 * Fetches the page again if it shows another version of this tournament.
 * @param {Change} change
 */
export function showChange({ tournament, version }) {
  const { tournament: shown, shows } = document.getElementById('live')?.dataset ?? {};
  if (shown !== tournament || shows === undefined || shows === version || refreshTimer) return;
  refreshTimer = setTimeout(() => {
    refreshTimer = 0;
    refreshed = performance.now();
    refreshInView();
  }, refreshed + refreshGap - performance.now());
}

/** Follows the link marked data-opens. A tab opens each game once, so that its player can leave it to look at the standings. */
export function openNextGame() {
  if (document.querySelector('[data-game] .player.mine')) sessionStorage.setItem(document.getElementById('live')?.dataset.url ?? '', 'seen');
  const address = all('a[data-opens]')[0]?.getAttribute('href');
  clearTimeout(openTimer);
  if (!address || sessionStorage.getItem(address)) return;
  play('start');
  openTimer = setTimeout(() => location.assign(address), document.querySelector('#live[data-over]') ? lookAtResult : 0);
}
