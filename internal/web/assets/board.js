// Playing a board by keys and by touch.

import { all, say, within } from './dom.js';

/** A cell narrower than this many pixels is too easy to miss with a finger. */
const fingerWidth = 40;

const cellSelector = '#board button.cell, #board a.cell';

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

/** Scrolls a board that is wider than the screen to its last move, if that is out of sight. */
export function revealLastMove() {
  const board = document.getElementById('board');
  for (const cell of all('#board .last')) {
    const offset = cell.getBoundingClientRect().left - (board?.getBoundingClientRect().left ?? 0);
    if (board && (offset < cell.offsetWidth / 2 || offset > board.clientWidth - cell.offsetWidth)) board.scrollLeft += offset - board.clientWidth / 2;
  }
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
    const cell = within(event, '#board.as-X button.cell, #board.as-O button.cell');
    if (!cell || cell.matches('.x, .o, .chosen, [data-sending] *')) return;
    for (const other of all('.chosen')) other.classList.remove('chosen');
    cell.classList.add('chosen');
    if (lastPointer === 'touch' && cell.offsetWidth < fingerWidth) {
      event.preventDefault();
      say('tap-hint', 'Tap the same cell again to play it.');
    }
  });
}

/**
 * Returns the next cell in a direction that can take the focus.
 * @param {HTMLElement} cell
 * @param {[number, number]} direction
 * @returns {HTMLElement | undefined}
 */
function neighbour(cell, [down, right]) {
  const rows = all('#board .rank:not(.labels)').map((rank) => all('.cell', rank));
  let row = rows.findIndex((cells) => cells.includes(cell));
  let col = rows[row].indexOf(cell);
  do {
    row += down;
    col += right;
  } while (rows[row]?.[col]?.matches('span'));
  return rows[row]?.[col];
}
