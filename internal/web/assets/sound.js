// Short sounds, made by the browser itself.

/** Each sound is notes of a pitch in hertz and a length in seconds. */
const sounds = {
  move: [[330, 0.07]],
  start: [[392, 0.12], [587, 0.25]],
  end: [[392, 0.12], [494, 0.12], [587, 0.3]],
  low: [[880, 0.09], [880, 0.09]],
};

/** @type {AudioContext | null} */
let audio = null;

/** A browser allows sound only after the visitor has done something. */
export function listenForSound() {
  for (const type of ['click', 'keydown']) {
    document.addEventListener(type, (event) => {
      if (!audio && event.isTrusted && document.querySelector('#board:not([data-silent])')) audio = new AudioContext();
    }, true);
  }
}

/** @param {keyof typeof sounds} name */
export function play(name) {
  if (!audio || document.querySelector('#board[data-silent]')) return;
  let start = audio.currentTime;
  for (const [pitch, length] of sounds[name]) {
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.002, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    start += length;
    tone.stop(start);
  }
}
