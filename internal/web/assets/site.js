// Wires the parts of a page that need a script. Every page works without them.

import { listenToBoard, prepareBoard, revealLastMove } from './board.js';
import { all } from './dom.js';
import { listenToForms, prepareForms } from './forms.js';
import { goLive } from './live.js';
import { listenToReplay, prepareReplay } from './replay.js';
import { showTimes } from './time.js';

/** Prepares what the page holds now. It runs again whenever the live part is replaced. */
function prepare() {
  showTimes();
  prepareBoard();
  revealLastMove();
  prepareReplay();
}

prepareForms();
listenToForms();
listenToBoard();
listenToReplay();
prepare();
goLive(prepare);
setInterval(showTimes, 1000);

if (matchMedia('(max-width: 52rem)').matches) {
  for (const details of all('[data-folds]')) details.removeAttribute('open');
}
