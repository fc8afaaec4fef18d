// Stepping through a game, with the mistakes that analysis found.

import { all, input, say, within } from './dom.js';
import { cellAt, nameOf, show, sideOf } from './marks.js';
import { showTimes } from './time.js';

/**
 * @typedef {object} ReviewedMove
 * @property {number} ply
 * @property {string} player
 * @property {boolean} mistake
 * @property {{row: number, col: number}} best
 * @property {{before: string, after: string}} value
 */

/** @type {ReviewedMove[] | null} */
let review = null;
let asked = false;

export function prepareReplay() {
  const address = document.getElementById('live')?.dataset.analysis;
  if (address && !asked && all('#moves a').length > 0) {
    asked = true;
    fetchReview(address);
  }
  markMistakes();
  scrollToMove();
}

export function listenToReplay() {
  document.addEventListener('input', (event) => {
    if (within(event, '#slider')) go(shownPly());
  });
  document.addEventListener('click', (event) => {
    const link = within(event, '[data-go], [data-step]');
    if (link && input('slider') && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      go(link.dataset.go ? Number(link.dataset.go) : shownPly() + Number(link.dataset.step));
    }
  });
  document.addEventListener('keydown', (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && input('slider') && !within(event, 'input, select') && !event.altKey && !event.metaKey) {
      event.preventDefault();
      go(shownPly() + step);
    }
  });
}

/** @returns {number} */
function shownPly() {
  return Number(input('slider')?.value);
}

let addressTimer = 0;

/**
 * Shows a ply, and makes it the page's address.
 * @param {number} wanted
 */
function go(wanted) {
  const slider = input('slider');
  if (!slider) return;
  slider.value = String(wanted); // It keeps the value within the game.
  const ply = shownPly();
  const announcement = draw(ply, ply === Number(slider.max));
  say('announcer', `${announcement} ${document.getElementById('verdict')?.textContent ?? ''}`);
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, '', `${document.getElementById('live')?.dataset.url}?ply=${ply}`), 100);
}

/**
 * Draws the board at a ply, as the server does.
 * @param {number} ply
 * @param {boolean} atEnd
 * @returns {string} what to tell a screen reader
 */
function draw(ply, atEnd) {
  let announcement = 'The empty board.';
  for (const cell of all('#board [data-ply]')) {
    const { mark = '', winning } = cell.dataset;
    const last = Number(cell.dataset.ply) === ply;
    show(cell, Number(cell.dataset.ply) <= ply ? mark : '', { last, won: atEnd && winning !== undefined });
    if (last) announcement = `Move ${ply}: ${sideOf(mark)} at ${nameOf(cell)}.`;
  }
  document.getElementById('board')?.classList.toggle('won', atEnd);
  all('#moves a').forEach((link, i) => (i + 1 === ply ? link.setAttribute('aria-current', 'step') : link.removeAttribute('aria-current')));
  input('from-ply')?.setAttribute('value', String(ply));
  for (const button of all('#play-on')) button.toggleAttribute('disabled', button.dataset.ends === String(ply));
  const deed = document.getElementById(`note-${ply}`)?.textContent ?? '';
  say('deed', deed);
  showBanks(ply);
  showVerdict(ply);
  scrollToMove();
  return `${announcement} ${deed}`.trim();
}

/**
 * Sets the clocks to what they showed after a ply.
 * @param {number} ply
 */
function showBanks(ply) {
  for (const clock of all('.player .clock')) {
    const banks = input('slider')?.dataset[`banks${clock.parentElement?.dataset.side}`];
    if (banks) clock.dataset.bank = banks.split(' ')[ply];
  }
  showTimes();
}

export function scrollToMove() {
  for (const link of all('#moves [aria-current]')) document.getElementById('moves')?.scrollTo(0, link.offsetTop - 80);
}

/** @param {string} address */
async function fetchReview(address) {
  say('review', 'Looking for mistakes…');
  try {
    review = (await (await fetch(address)).json()).items ?? null;
  } catch {
    review = null;
  }
  if (!review) say('review', 'The analysis is not available just now. Reload the page to try again.');
  markMistakes();
}

function markMistakes() {
  if (!review) return;
  const links = all('#moves a');
  const mistakes = review.filter((move) => move.mistake);
  for (const { ply, best } of mistakes) {
    const note = links[ply - 1].querySelector('em') ?? links[ply - 1].appendChild(document.createElement('em'));
    note.textContent = '?';
    links[ply - 1].title = `Better was ${nameOf(cellAt(best.row, best.col))}.`;
  }
  say('review', mistakes.length > 0 ? 'A “?” marks a move that gave away a proved win or draw.' : 'No move gave away a proved win or draw.');
  showVerdict(shownPly());
}

/**
 * If the move at this ply was a mistake, says so and shows the better one on the board.
 * @param {number} ply
 */
function showVerdict(ply) {
  for (const cell of all('.better')) cell.classList.remove('better', 'for-X', 'for-O');
  const move = review?.[ply - 1];
  if (!move?.mistake) {
    say('verdict', '');
    return;
  }
  const better = cellAt(move.best.row, move.best.col);
  better.classList.add('better', `for-${move.player}`);
  say('verdict', `A mistake: ${sideOf(move.player)} gave away a ${move.value.before}. Better was ${nameOf(better)}.`);
}
