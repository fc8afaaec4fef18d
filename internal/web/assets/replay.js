// Stepping through a game.

import { all, input, say, within } from './dom.js';
import { nameOf, show, sideOf } from './marks.js';
import { awaitReview, showVerdict } from './review.js';
import { showTimes } from './time.js';

export function prepareReplay() {
  awaitReview();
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
      if (link.closest('#review')) document.getElementById('board')?.scrollIntoView({ block: 'nearest' });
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
  say('announcer', `${announcement} ${showVerdict(ply)}`);
  pointLinks(ply);
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  const address = all('.stepper a')[0].getAttribute('href') ?? '';
  addressTimer = setTimeout(() => history.replaceState(null, '', atPly(address, ply)), 100);
}

/**
 * @param {string} address
 * @param {number} ply
 * @returns {string} the same address at another ply
 */
function atPly(address, ply) {
  return address.replace(/\bply=\d+/, `ply=${ply}`);
}

/**
 * Makes the links that start from the position on the board start from this ply.
 * @param {number} ply
 */
function pointLinks(ply) {
  for (const link of all('[data-at-ply]')) link.setAttribute('href', atPly(link.getAttribute('href') ?? '', ply));
  const search = document.getElementById('search');
  if (!(search instanceof HTMLAnchorElement)) return;
  const query = new URLSearchParams(search.search);
  query.delete('move');
  for (const link of all('#moves a').slice(0, ply)) query.append('move', link.firstChild?.textContent ?? '');
  search.search = String(query);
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
