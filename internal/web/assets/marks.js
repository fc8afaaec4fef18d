// Changes what the cells of the board show, as the server would draw them.

import { all, say } from './dom.js';

/**
 * @param {number} row
 * @param {number} col
 * @returns {HTMLElement}
 */
export function cellAt(row, col) {
  return all('.cell', all('#board .rank')[row])[col];
}

/**
 * @param {HTMLElement} cell
 * @returns {string} its name, such as h8
 */
export function nameOf(cell) {
  return cell.getAttribute('aria-label')?.split(':')[0] ?? '';
}

/**
 * @param {string} mark
 * @returns {string} what the board calls that side, such as X or Black
 */
export function sideOf(mark) {
  return document.getElementById('board')?.dataset[mark.toLowerCase()] ?? mark;
}

/**
 * @param {HTMLElement} cell
 * @param {string} mark X, O, or '' for an empty cell
 * @param {{last?: boolean, won?: boolean}} state
 */
export function show(cell, mark, state = {}) {
  const { last = false, won = false } = state;
  cell.classList.toggle('x', mark === 'X');
  cell.classList.toggle('o', mark === 'O');
  cell.classList.toggle('last', last);
  cell.classList.toggle('won', won);
  cell.setAttribute('aria-label', `${nameOf(cell)}: ${mark ? sideOf(mark) : 'empty'}${last ? ', last move' : ''}${won ? ', winning line' : ''}`);
}

/**
 * Puts a mark on a cell as the game's last move, and lets nobody move until setTurn does.
 * @param {HTMLElement} cell
 * @param {string} mark
 */
export function place(cell, mark) {
  for (const other of all('#board .last')) show(other, other.matches('.x') ? 'X' : 'O');
  for (const other of all('#board .chosen')) other.classList.remove('chosen');
  if (!cell.matches('.x, .o')) showForbidden();
  if (!cell.dataset.ply) cell.dataset.ply = String(all('#board .x, #board .o').length + 1);
  cell.classList.add('placed');
  show(cell, mark, { last: true });
  setTurn('');
}

/**
 * Where the side to move may not play, and the same in words.
 * @typedef {{cells: {row: number, col: number, why: string}[], note: string}} Forbidden
 */

/** @param {Forbidden} [forbidden] none if it is left out */
export function showForbidden(forbidden) {
  const { cells, note } = forbidden ?? { cells: [], note: '' };
  for (const cell of all('#board .forbidden')) {
    cell.classList.remove('forbidden');
    cell.removeAttribute('title');
    show(cell, '');
  }
  for (const { row, col, why } of cells) {
    const cell = cellAt(row, col);
    cell.classList.add('forbidden');
    cell.title = `Forbidden: ${why}`;
    cell.setAttribute('aria-label', `${nameOf(cell)}: forbidden, ${why}`);
  }
  say('forbidden', note);
}

/** @param {string} mark the side that the visitor may move for now, or '' */
export function setTurn(mark) {
  const board = document.getElementById('board');
  board?.classList.toggle('as-X', mark === 'X');
  board?.classList.toggle('as-O', mark === 'O');
}

/** @returns {string} the side that the visitor may move for now, or '' */
export function turn() {
  return ['X', 'O'].find((mark) => document.getElementById('board')?.classList.contains(`as-${mark}`)) ?? '';
}
