// Shows times in the visitor's own zone, and runs the clocks.

import { all } from './dom.js';
import { play } from './sound.js';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** A clock is low in the last third of its time, but for no longer than this many milliseconds. */
const longestLow = 12 * 3600 * 1000;

/** How far the server's clock is ahead of this device's, in milliseconds. */
let skew = 0;

/**
 * Learns the server's time from a page that has just come from it.
 * @param {Document} page
 */
export function learnClock(page) {
  if (page.body.dataset.now) skew = Number(page.body.dataset.now) - Date.now();
}

/**
 * Writes a time as the server's templates do.
 * @param {number} milliseconds
 * @returns {string}
 */
function clockText(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return hours % 24 ? `${Math.floor(hours / 24)} d ${hours % 24} h` : `${hours / 24} days`;
  if (hours >= 1) return minutes % 60 ? `${hours} h ${minutes % 60} min` : `${hours} h`;
  return `${minutes}:${String(seconds % 60).padStart(2, '0')}`;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function showTimes() {
  const now = Date.now() + skew;
  for (const element of all('time.deadline, time:not([title], .day)')) {
    const time = Date.parse(element.getAttribute('datetime') ?? '');
    element.title = dates.format(time);
    if (element.matches('.deadline')) {
      write(element, `${clockText(time - now)} left`);
      element.classList.toggle('low', time - now < 3600 * 1000);
    } else {
      write(element, (element.closest('.games, .chart') ? days : dates).format(time));
    }
  }
  for (const clock of all('.clock')) {
    const limit = Number(clock.dataset.limit);
    const left = clock.dataset.deadline ? Math.min(limit, Number(clock.dataset.deadline) - now) : limit;
    const low = left < Math.min(limit / 3, longestLow);
    if (low && !clock.matches('.low') && clock.closest('.mine')) play('low');
    clock.classList.toggle('low', low);
    write(clock, clockText(left));
  }
}
