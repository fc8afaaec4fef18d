// Wires the parts of a page that need a script. Every page works without them.

import { listenToBoard, prepareBoard } from './board.js';
import { listenToChallenges } from './challenges.js';
import { all } from './dom.js';
import { listenToForms, prepareForms } from './forms.js';
import { applyUpdate } from './game.js';
import { goLive } from './live.js';
import { follow, listenToNews, showWaiting } from './news.js';
import { listenToReplay, prepareReplay } from './replay.js';
import { listenForSound } from './sound.js';
import { learnClock, showTimes } from './time.js';
import { openNextGame } from './tournament.js';

/** Prepares what the page holds now. It runs again whenever a live part is replaced. */
function prepare() {
  showTimes();
  showWaiting();
  prepareBoard();
  prepareReplay();
  follow();
  openNextGame();
}

learnClock(document, /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType('navigation')[0]).responseStart);
goLive(prepare, applyUpdate);
prepareForms();
listenForSound();
listenToForms();
listenToBoard();
listenToReplay();
listenToChallenges();
listenToNews();
prepare();
setInterval(showTimes, 100);

if (matchMedia('(max-width: 52rem)').matches) {
  for (const details of all('[data-folds]')) details.removeAttribute('open');
}
