// Shows times in the visitor's own zone, and runs the clocks.

import { all } from './dom.js';
import { play } from './sound.js';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const nearDays = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });

/** A clock is low in the last third of its time, but for no longer than this many milliseconds. */
const longestLow = 12 * 3600 * 1000;

/** The server's time when this page's own timer was at zero. That timer ignores the device's date. */
let origin = Date.now() - performance.now();

/**
 * Learns the server's time from a page.
 * @param {Document} page
 * @param {number} arrival when it came, by performance.now()
 */
export function learnClock(page, arrival) {
  if (page.body.dataset.now) origin = Number(page.body.dataset.now) - arrival;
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
  const now = origin + performance.now();
  for (const element of all('time.deadline, time:not([title], .day)')) {
    const time = Date.parse(element.getAttribute('datetime') ?? '');
    element.title = dates.format(time);
    if (element.matches('.deadline')) {
      write(element, `${clockText(time - now)} left`);
      element.classList.toggle('low', time - now < Number(element.dataset.low ?? 3600) * 1000);
    } else {
      write(element, (element.closest('.tiles') ? nearDays : element.closest('.games, .chart') ? days : dates).format(time));
    }
  }
  for (const note of all('[data-until]')) note.hidden = Number(note.dataset.until) <= now;
  for (const clock of all('.clock')) runClock(clock, now);
}

/**
 * @param {HTMLElement} clock
 * @param {number} now
 */
function runClock(clock, now) {
  const { full, bank, deadline, pausedUntil } = clock.dataset;
  const runsFrom = Math.max(now, Number(pausedUntil ?? 0));
  const left = Math.max(0, Math.min(Number(bank), deadline ? Number(deadline) - runsFrom : Infinity));
  const low = Boolean(deadline) && left < Math.min(Number(full) / 3, longestLow);
  if (low && !clock.matches('.low') && clock.closest('.mine')) play('low');
  clock.classList.toggle('low', low);
  clock.classList.toggle('running', Boolean(deadline));
  clock.classList.toggle('paused', runsFrom > now);
  write(clock, left > 0 && left < 9900 ? `0:0${(Math.ceil(left / 100) / 10).toFixed(1)}` : clockText(left));
}
