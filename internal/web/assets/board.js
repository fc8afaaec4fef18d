// Playing a board by keys and by touch.

import { all, say, within } from './dom.js';
import { awaitsAnswer } from './live.js';
import { nameOf, place, turn } from './marks.js';
import { play } from './sound.js';

/** A cell narrower than this many pixels is too easy to miss with a finger. */
const fingerWidth = 40;

const cellSelector = '#board button.cell';

/** @type {Record<string, [number, number] | undefined>} */
const directions = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let lastPointer = '';

/** Makes the board one stop for the Tab key: at the focus, the last move or the middle. */
export function prepareBoard() {
  const cells = all(cellSelector);
  const stop = cells.find((cell) => cell === document.activeElement) ??
    cells.find((cell) => cell.matches('.last')) ?? cells[Math.floor(cells.length / 2)];
  for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
}

export function listenToBoard() {
  document.addEventListener('keydown', (event) => {
    const cell = within(event, cellSelector);
    const direction = directions[event.key];
    if (cell && direction && !event.altKey && !event.metaKey) {
      event.preventDefault();
      neighbour(cell, direction)?.focus();
      prepareBoard();
    }
    lastPointer = '';
  });
  document.addEventListener('pointerdown', (event) => { lastPointer = event.pointerType; });
  document.addEventListener('click', (event) => {
    const cell = within(event, '#board button[name=cell]');
    if (cell && !choose(cell)) event.preventDefault();
  });
}

/**
 * Shows the visitor's mark at once, ahead of the server's answer.
 * @param {HTMLElement} cell
 * @returns {boolean} whether the move is to be sent
 */
function choose(cell) {
  if (awaitsAnswer()) return false;
  if (!turn() || cell.matches('.x, .o')) {
    say('announcer', turn() ? `${nameOf(cell)} is taken.` : 'It is not your turn.');
    return false;
  }
  if (cell.matches('.forbidden')) {
    say('tap-hint', `${cell.getAttribute('aria-label')}.`);
    return false;
  }
  if (lastPointer === 'touch' && cell.offsetWidth < fingerWidth && !cell.matches('.chosen')) {
    for (const other of all('.chosen')) other.classList.remove('chosen');
    cell.classList.add('chosen');
    say('tap-hint', `Tap ${nameOf(cell)} again to play it.`);
    return false;
  }
  say('tap-hint', '');
  place(cell, turn());
  play('move');
  return true;
}

/**
 * Returns the next cell in a direction that can take the focus.
 * @param {HTMLElement} cell
 * @param {[number, number]} direction
 * @returns {HTMLElement | undefined}
 */
function neighbour(cell, [down, right]) {
  const rows = all('#board .rank').map((rank) => all('.cell', rank));
  let row = rows.findIndex((cells) => cells.includes(cell));
  let col = rows[row].indexOf(cell);
  do {
    row += down;
    col += right;
  } while (rows[row]?.[col]?.matches('span'));
  return rows[row]?.[col];
}
