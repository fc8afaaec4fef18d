// One connection for all tabs of a browser, which opens only six to a server. This runs as
// a shared worker, or in the tab itself where there are none.

/**
 * What a tab follows: the visitor's own games if it names a player, a game from a row on, and a tournament.
 * @typedef {{player: string, game: string, seq: number, tournament: string}} Interest
 */

/** The wait before connecting again doubles between these, to spare a server that is full. */
const shortestDelay = 1500;
const longestDelay = 12000;
const maxGames = 20;
const maxTournaments = 8;

/** @type {Map<MessagePort, Interest>} */
const tabs = new Map();
/** @type {EventSource | null} */
let source = null;
let timer = 0;
let delay = shortestDelay;

/**
 * Serves a tab. It sends its Interest, or null when it has none, and gets every event.
 * @param {MessagePort} port
 */
export function serve(port) {
  port.onmessage = (/** @type {MessageEvent<Interest | null>} */ { data }) => {
    tabs.delete(port);
    if (data) tabs.set(port, data);
    if (data || tabs.size === 0) connect();
  };
}

function connect() {
  clearTimeout(timer);
  source?.close();
  if (tabs.size === 0) return;
  /** @type {Map<string, number>} */
  const games = new Map();
  for (const { game, seq } of tabs.values()) {
    if (game) games.set(game, Math.min(seq, games.get(game) ?? seq));
  }
  const query = new URLSearchParams([...games].slice(-maxGames).map(([game, seq]) => ['game', `${game}.${seq}`]));
  const tournaments = new Set([...tabs.values()].map(({ tournament }) => tournament).filter(Boolean));
  for (const id of [...tournaments].slice(-maxTournaments)) query.append('tournament', id);
  source = new EventSource(`/updates?${query}`);
  source.onopen = () => { delay = shortestDelay; };
  source.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    for (const [port, interest] of tabs) {
      if (event.game === interest.game) interest.seq = Math.max(interest.seq, event.seq);
      port.postMessage(event);
    }
  };
  source.onerror = () => {
    source?.close();
    for (const port of tabs.keys()) port.postMessage({ lost: true });
    timer = setTimeout(connect, delay);
    delay = Math.min(2 * delay, longestDelay);
  };
}

addEventListener('connect', (event) => serve(/** @type {MessageEvent} */ (event).ports[0]));
