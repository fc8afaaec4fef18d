// Plays a move into the game's page without fetching it. For anything else, it fetches the page.

import { prepareBoard } from './board.js';
import { all, input, say } from './dom.js';
import { refresh } from './live.js';
import { cellAt, nameOf, place, setTurn, showForbidden, sideOf } from './marks.js';
import { scrollToMove } from './replay.js';
import { play } from './sound.js';
import { showTimes } from './time.js';

/**
 * A row of the game's log, and the game after it.
 * @typedef {object} Update
 * @property {string} game
 * @property {number} seq
 * @property {{row: number, col: number, ply: number, mark: string}} [move]
 * @property {string} next the side to move, or '' unless the game is under way
 * @property {boolean} begun
 * @property {string} drawOffer
 * @property {string | null} deadline
 * @property {Record<string, number>} banks each side's milliseconds when the turn began
 * @property {import('./marks.js').Forbidden} [forbidden]
 */

/** @param {Update} update */
export function applyUpdate(update) {
  const page = document.getElementById('live');
  const shown = Number(page?.dataset.seq);
  if (!page || page.dataset.game !== update.game || update.seq <= shown) return;
  const { move } = update;
  if (!move || update.seq > shown + 1 || input('slider') || 'opening' in page.dataset) {
    refresh();
    return;
  }
  const cell = cellAt(move.row, move.col);
  if (!cell.matches('.x, .o')) play('move');
  place(cell, move.mark);
  if (!update.next || update.drawOffer !== page.dataset.drawOffer) {
    refresh();
    return;
  }
  page.dataset.seq = String(update.seq);
  input('seq')?.setAttribute('value', String(update.seq));
  input('ply')?.setAttribute('value', String(move.ply + 1));
  listMove(`${page.dataset.url}?ply=${move.ply}`, move.ply, nameOf(cell));
  showButtons(update, move.mark);
  showForbidden(update.forbidden);
  page.dataset.announce = `${sideOf(move.mark)} played ${nameOf(cell)}. ${showTurn(update)}. ${update.forbidden?.note ?? ''}`.trim();
  say('announcer', page.dataset.announce);
  prepareBoard();
}

/**
 * @param {string} address
 * @param {number} ply
 * @param {string} name
 */
function listMove(address, ply, name) {
  for (const link of all('#moves [aria-current]')) link.removeAttribute('aria-current');
  const link = Object.assign(document.createElement('a'), { href: address, textContent: name });
  link.dataset.go = String(ply);
  link.setAttribute('aria-current', 'step');
  document.getElementById('moves')?.appendChild(document.createElement('li')).append(link);
  scrollToMove();
}

/**
 * @param {Update} update
 * @param {string} mover
 */
function showButtons(update, mover) {
  for (const outdated of all('#live .problem, #settled')) outdated.remove();
  if (document.querySelector(`.player.mine[data-side=${mover}]`)) document.getElementById('undo')?.removeAttribute('hidden');
  if (update.begun) document.getElementById('draw')?.removeAttribute('hidden');
  for (const button of update.begun ? all('#resign:not([data-confirm])') : []) {
    button.textContent = 'Resign';
    button.dataset.confirm = 'Really resign?';
  }
}

/**
 * Hands the turn and the running clock to the side to move.
 * @param {Update} update
 * @returns {string} the game's state in a few words
 */
function showTurn({ next, deadline, banks }) {
  for (const bar of all('.player')) {
    const active = bar.classList.toggle('active', bar.dataset.side === next);
    for (const clock of all('.clock', bar)) {
      clock.dataset.deadline = active && deadline ? String(Date.parse(deadline)) : '';
      clock.dataset.bank = String(banks[bar.dataset.side ?? '']);
    }
  }
  showTimes();
  const [bar] = all('.player.active');
  const status = bar.dataset.turn ?? '';
  const mine = bar.matches('.mine');
  setTurn(mine ? next : '');
  for (const heading of all('#status')) heading.classList.toggle('turn', mine);
  for (const text of all('#status bdi')) {
    document.title = document.title.replace(`${text.textContent} · `, () => `${status} · `);
    text.textContent = status;
  }
  return status;
}
