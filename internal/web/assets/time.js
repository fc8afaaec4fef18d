// Shows times in the visitor's own zone, and deadlines as the time left.

import { all } from './dom.js';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** How far the server's clock is ahead of this device's, in milliseconds. */
let skew = 0;

/**
 * Learns the server's time from one of its answers.
 * @param {Response} response
 */
export function learnClock(response) {
  const ahead = Date.parse(response.headers.get('Date') ?? '') + 500 - Date.now();
  skew = Math.abs(ahead) > 2000 ? ahead : 0; // The header has only whole seconds.
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days left`;
  if (hours >= 1) return `${hours} h ${minutes % 60} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, '0')} left`;
}

export function showTimes() {
  for (const element of all('time.deadline, time:not([title], .day)')) {
    const time = Date.parse(element.getAttribute('datetime') ?? '');
    element.title = dates.format(time);
    element.textContent = element.matches('.deadline')
      ? timeLeft(Math.max(0, Math.floor((time - Date.now() - skew) / 1000)))
      : (element.closest('.games, .chart') ? days : dates).format(time);
  }
}
