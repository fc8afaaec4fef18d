// The analysis board. A move shows at once. The server then judges it and lists the lines, and
// only when the visitor pauses is the computer asked.

import { prepareBoard } from './board.js';
import { all, say, within } from './dom.js';
import { nameOf, setTurn, show, showForbidden } from './marks.js';
import { morph } from './morph.js';

const pauseDelay = 250;
const retryDelay = 1500;

const [page] = all('#analysis');
/** The form's fields, which run ahead of the page while the server has not answered. */
let fields = readFields();
let pending = new AbortController();
let timer = 0;

/** @returns {URLSearchParams} */
function readFields() {
  return new URLSearchParams(all('#fields input:not([name=evaluate])').map((field) => [field.getAttribute('name') ?? '', field.getAttribute('value') ?? '']));
}

const split = (/** @type {string | null} */ line) => line?.split('-').filter(Boolean) ?? [];
const shownMoves = () => split(fields.get('moves'));

/**
 * @param {string[]} moves
 * @returns {string[] | undefined} the first line that starts with them
 */
function lineThrough(moves) {
  return fields.getAll('line').map(split).find((line) => moves.every((move, i) => move === line[i]));
}

/** @param {number} steps */
function step(steps) {
  const moves = shownMoves();
  const wanted = (lineThrough(moves) ?? moves).slice(0, Math.max(0, moves.length + steps));
  if (wanted.length !== moves.length) goTo(wanted);
}

/** @param {string[]} moves */
function goTo(moves) {
  if (!lineThrough(moves)) fields.append('line', moves.join('-'));
  fields.set('moves', moves.join('-'));
  draw(moves);
  load(`/analysis?${fields}`);
}

/**
 * Draws the marks. Whether they end the game, and what is forbidden next, only the server knows.
 * @param {string[]} moves
 */
function draw(moves) {
  const sides = page.dataset.first === 'O' ? ['O', 'X'] : ['X', 'O'];
  const plies = new Map(moves.map((name, i) => [name, i + 1]));
  showForbidden();
  for (const cell of all('#board .cell')) {
    const ply = plies.get(nameOf(cell));
    if (ply) cell.dataset.ply = String(ply);
    if (ply || cell.matches('.x, .o')) show(cell, ply ? sides[(ply - 1) % 2] : '', { last: ply === moves.length });
  }
  for (const note of all('#board .cell b')) note.remove();
  document.getElementById('board')?.classList.remove('won');
  setTurn(sides[moves.length % 2]);
  page.classList.add('outdated');
}

/**
 * Shows the page at an address, unless another is wanted first.
 * @param {string} address
 */
async function load(address) {
  clearTimeout(timer);
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  const text = await fetch(address, { headers: { 'X-Requested-With': 'fetch' }, signal }).then((answer) => answer.text()).catch(() => null);
  if (signal.aborted) return;
  document.getElementById('offline')?.toggleAttribute('hidden', text !== null);
  if (text === null) {
    timer = setTimeout(() => load(address), retryDelay);
    return;
  }
  const fresh = new DOMParser().parseFromString(text, 'text/html').getElementById('analysis');
  if (!fresh) {
    location.assign(address); // The log-in, or an error.
    return;
  }
  const [before, chosen] = [page.dataset.announce, all('.chosen')];
  morph(page, fresh);
  for (const cell of chosen) cell.classList.toggle('chosen', !cell.matches('.x, .o'));
  fields = readFields();
  const headline = document.getElementById('headline')?.textContent ?? '';
  say('announcer', before === page.dataset.announce ? headline : `${page.dataset.announce} ${headline}`);
  prepare(address.endsWith('&evaluate=on'));
}

/** @param {boolean} asked whether the computer was asked already, and must not be again */
function prepare(asked) {
  prepareBoard();
  for (const move of all('#tree [aria-current]')) document.getElementById('tree')?.scrollTo(0, move.offsetTop - 80);
  const wanted = !asked && document.getElementById('evaluate') !== null;
  page.classList.toggle('asking', wanted);
  timer = setTimeout(() => {
    history.replaceState(null, '', page.dataset.url); // Browsers limit how often the address may change.
    if (wanted && !page.querySelector('[role=alert]')) evaluate();
    else page.classList.remove('asking');
  }, pauseDelay);
}

function evaluate() {
  page.classList.add('asking');
  load(`/analysis?${fields}&evaluate=on`);
}

page.addEventListener('submit', (event) => {
  event.stopPropagation(); // The other forms load a page.
  const button = event.submitter;
  if (!within(event, '#position') || !(button instanceof HTMLButtonElement)) return;
  event.preventDefault();
  const [index, ply] = button.value.split('.').map(Number);
  if (button.dataset.by) step(Number(button.dataset.by));
  else if (button.name === 'cell') goTo([...shownMoves(), nameOf(button)]);
  else if (button.name === 'go') goTo(split(fields.getAll('line')[index]).slice(0, ply));
  else if (button.name === 'edit') load(`/analysis?${fields}&edit=${button.value}`);
  else if (button.name !== 'play') evaluate();
  else if (!page.matches('.outdated')) goTo([...shownMoves(), ...split(button.value)]);
});

page.addEventListener('click', (event) => {
  // On the board the arrow keys choose a cell. After a move with the mouse they should step.
  if (event.detail > 0) within(event, '.cell')?.blur();
  const link = within(event, '#explored a[href^="/analysis?"]');
  if (link instanceof HTMLAnchorElement && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    goTo(split(new URLSearchParams(link.search).get('moves')));
  }
});

document.addEventListener('keydown', (event) => {
  const steps = within(event, '.cell') ? { Backspace: -1 }[event.key] : { ArrowLeft: -1, Backspace: -1, ArrowRight: 1 }[event.key];
  if (steps && !within(event, 'input, select, textarea') && !event.altKey && !event.metaKey) {
    event.preventDefault();
    step(steps);
  }
});

prepare(false);
