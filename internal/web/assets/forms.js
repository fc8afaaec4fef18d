// Small comforts in forms.

import { all, input, say, within } from './dom.js';

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
let typingTimer = 0;

/** Has dates read in the visitor's time zone. */
export function prepareForms() {
  const start = input('starts-at');
  if (start?.value && document.querySelector('input[name=tz][value=""]')) { // The server wrote it in UTC.
    const moment = new Date(`${start.value}Z`);
    start.value = new Date(moment.getTime() - 60000 * moment.getTimezoneOffset()).toISOString().slice(0, 16);
  }
  for (const field of all('input[name=tz]')) {
    if (field instanceof HTMLInputElement && !field.value) field.value = zone;
  }
  document.getElementById('device-zone')?.toggleAttribute('hidden', input('time-zone')?.value === zone);
}

export function listenToForms() {
  document.addEventListener('click', (event) => {
    const grave = within(event, '[data-confirm]:not([data-armed])');
    if (grave) {
      event.preventDefault();
      arm(grave);
    }
    const zoneField = within(event, '#device-zone') && input('time-zone');
    if (zoneField) zoneField.value = zone;
    const copier = within(event, '[data-copies]');
    if (copier) copy(copier);
    if (within(event, '[data-prints]')) print();
  });
  document.addEventListener('input', ({ target }) => {
    if (target instanceof HTMLInputElement && target.list?.id === 'names') {
      clearTimeout(typingTimer);
      typingTimer = setTimeout(() => complete(target), 120);
    }
  });
}

/**
 * Offers the names that start with what a field holds.
 * @param {HTMLInputElement} field
 */
async function complete(field) {
  const prefix = field.value.trim();
  if (!prefix) return;
  try {
    /** @type {{items?: {name: string}[]}} */
    const { items = [] } = await (await fetch(`/v1/players?${new URLSearchParams({ prefix })}`)).json();
    if (field.value.trim() === prefix) field.list?.replaceChildren(...items.map(({ name }) => new Option('', name)));
  } catch {
    // The name can still be typed whole.
  }
}

/**
 * Makes a button ask its question, and act on the next press.
 * @param {HTMLElement} button
 */
function arm(button) {
  const label = button.textContent;
  button.textContent = button.dataset.confirm ?? '';
  button.dataset.armed = '';
  say('announcer', `${button.textContent} Press again to confirm.`);
  setTimeout(() => {
    button.textContent = label;
    delete button.dataset.armed;
  }, 6000);
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = input(button.dataset.copies ?? '');
  field?.select();
  try {
    await navigator.clipboard.writeText(field?.value ?? '');
    button.textContent = 'Copied';
  } catch {
    // Without HTTPS there is no clipboard but the old one.
    button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  }
}
