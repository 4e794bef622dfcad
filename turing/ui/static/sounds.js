// The projector's sounds, made on the spot. They are off until the teacher switches them on.

/** Each note is its pitch in hertz, and its start and length in seconds. */
const TUNES = {
  pop: [[660, 0, 0.07], [990, 0.05, 0.1]],
  tick: [[880, 0, 0.08]],
  go: [[523, 0, 0.15], [784, 0.13, 0.35]],
  drums: Array.from({ length: 60 }, (_, n) => [90 + n * 1.5, n * 0.062, 0.06]),
  reveal: [262, 392, 523, 659].map((pitch) => [pitch, 0.1, 1.2]),
  fanfare: [[392, 0, 0.15], [523, 0.15, 0.15], [659, 0.3, 0.15], [784, 0.45, 0.3], [659, 0.75, 0.15], [784, 0.9, 0.8]],
};
const VOLUME = 0.18;

/** @type {AudioContext} */
let audio = null;
let playedAt = 0;

export function setSound(on) {
  audio?.close();
  audio = on ? new AudioContext() : null;
  play("go");
}

export function play(name) {
  // Thirty who arrive together make one sound.
  if (!audio || !TUNES[name] || Date.now() - playedAt < 100) return;
  playedAt = Date.now();
  for (const [frequency, start, length] of TUNES[name]) {
    const at = audio.currentTime + start;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
    note.connect(loudness).connect(audio.destination);
    note.start(at);
    note.stop(at + length);
  }
}
