// Keeps an embed up to date. It asks again and again, and holds no stream open, so that
// a site can show more embeds than a browser opens connections.

import { all } from './dom.js';
import { goLive, refreshInView } from './live.js';
import { learnClock, showTimes } from './time.js';

/** Waits as long as the live part asks, which is longer once its game or tournament is over. */
function refreshLater() {
  const seconds = Number(all('[data-seconds]')[0]?.dataset.seconds);
  if (!seconds) return;
  setTimeout(() => {
    refreshInView();
    refreshLater();
  }, 1000 * seconds);
}

learnClock(document, /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType('navigation')[0]).responseStart);
goLive(showTimes, () => {});
showTimes();
setInterval(showTimes, 100);
refreshLater();
