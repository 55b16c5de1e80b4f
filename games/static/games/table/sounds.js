// Quiet sounds, made on the spot, and the vibration that marks a turn.

import { wants } from "./settings.js";

/** @type {AudioContext} */
let audio;

export const wake = () => wants("sounds") && (audio ??= new AudioContext()).resume();

// A browser allows sound only after a touch or a key, and a phone suspends it again when it sleeps.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, wake, true);
}

/** Make an outlet whose loudness jumps up and dies away. @type {(at: number, peak: number, seconds: number) => AudioNode} */
function fade(at, peak, seconds) {
  const outlet = new GainNode(audio, { gain: 0 });
  outlet.gain.setValueAtTime(0, at);
  outlet.gain.linearRampToValueAtTime(peak, at + 0.005);
  outlet.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  outlet.connect(audio.destination);
  return outlet;
}

/** A soft bell. @type {(frequency: number, after: number, seconds?: number) => void} */
function ring(frequency, after, seconds = 0.5) {
  const [at, tone] = [audio.currentTime + after, new OscillatorNode(audio, { frequency })];
  tone.connect(fade(at, 0.05, seconds));
  tone.start(at);
  tone.stop(at + seconds);
}

/** A card on cloth: a puff of filtered noise. @type {(after: number, peak: number) => void} */
function flick(after, peak) {
  const [at, seconds] = [audio.currentTime + after, 0.09];
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.getChannelData(0).forEach((_sample, place, samples) => (samples[place] = Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: 1500 + Math.random() * 600 })).connect(fade(at, peak, seconds));
  noise.start(at);
}

const SOUNDS = {
  card: () => flick(0, 0.3),
  deal: () => [0, 1, 2, 3, 4, 5].forEach((count) => flick(count * 0.06, 0.14)),
  turn: () => ring(784, 0.12),
  refusal: () => [233, 196].forEach((frequency, count) => ring(frequency, count * 0.11, 0.25)),
  win: () => [523, 659, 784, 1047].forEach((frequency, count) => ring(frequency, count * 0.12, 0.9)),
  end: () => [523, 392].forEach((frequency, count) => ring(frequency, count * 0.18, 0.8)),
};

/** @param {keyof typeof SOUNDS} name */
export function signal(name) {
  if (wants("sounds") && audio?.state === "running") SOUNDS[name]();
  if (name === "turn" && wants("vibration")) navigator.vibrate?.(35);
}
