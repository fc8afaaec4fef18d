// Asks for a finished game's review, follows its progress, and shows what it says of the move on the board.

import { all, input, say } from './dom.js';
import { cellAt } from './marks.js';

const pollDelay = 600;
const retryDelay = 5000;

let polling = false;

/** Asks for the review until the page has it. A hidden tab waits until it is shown. */
export async function awaitReview() {
  if (polling) return;
  polling = true;
  for (let address = pollAddress(); address; address = pollAddress()) {
    const answered = document.hidden || await fetchParts(address);
    if (pollAddress()) await new Promise((resolve) => { setTimeout(resolve, answered ? pollDelay : retryDelay); });
  }
  polling = false;
}

/** @returns {string | undefined} */
function pollAddress() {
  return document.getElementById('graph')?.dataset.poll;
}

/**
 * @param {string} address
 * @returns {Promise<boolean>} whether the review is done or under way
 */
async function fetchParts(address) {
  const text = await fetch(address, { headers: { 'X-Requested-With': 'fetch' } }).then((answer) => answer.text()).catch(() => '');
  const parts = new DOMParser().parseFromString(text, 'text/html');
  const fresh = all('#graph, #review', parts);
  for (const part of fresh) document.getElementById(part.id)?.replaceWith(part);
  if (!pollAddress()) {
    const links = all('#moves a');
    for (const sign of all('#review li em')) {
      const link = links[Number(sign.closest('li')?.dataset.ply) - 1];
      if (!link.querySelector('em')) link.append(sign.cloneNode(true));
    }
    showVerdict(Number(input('slider')?.value));
    say('review-news', 'The review is ready.');
  }
  return fresh.length > 0 && !document.getElementById('review-refusal');
}

/**
 * Shows how the game stands after a ply. If its move is marked, shows why, and the better one on the board.
 * @param {number} ply
 * @returns {string} the same for a screen reader
 */
export function showVerdict(ply) {
  for (const cell of all('.better')) {
    cell.classList.remove('better', 'for-X', 'for-O');
    cell.setAttribute('aria-label', cell.getAttribute('aria-label')?.replace(', the better move', '') ?? '');
  }
  for (const point of all('#graph [data-go]')) point.classList.toggle('current', point.dataset.go === String(ply));
  const standing = document.querySelector('#graph .current title')?.textContent?.replace(/^Move \d+\. /, '') ?? '';
  say('standing', standing);
  const [marked] = all(`#review li[data-ply="${ply}"]`);
  document.getElementById('verdict')?.replaceChildren(...marked?.cloneNode(true).childNodes ?? []);
  if (!marked) return standing;
  const better = cellAt(Number(marked.dataset.row), Number(marked.dataset.col));
  better.classList.add('better', `for-${marked.dataset.mark}`);
  better.setAttribute('aria-label', `${better.getAttribute('aria-label')}, the better move`);
  return `${marked.querySelector('.sentence')?.textContent} ${standing}`;
}
