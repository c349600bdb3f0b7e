/** Short tones, which the page's "Sound" box turns off. */

/** Of more tones than this at once, the ear would hear only noise. */
const MAX_VOICES = 12;

const soundBox = document.querySelector<HTMLInputElement>("#sound")!;
let audio: AudioContext | undefined;
let voices = 0;

// A browser lets sound start only from a press.
for (const type of ["keydown", "mousedown", "pointerup"]) {
  addEventListener(type, () => void (audio ??= new AudioContext()).resume(), { capture: true });
}

export function beep(hertz: number, { gain = 0.15, seconds = 0.12, delay = 0 } = {}): void {
  if (!audio || !soundBox.checked || voices >= MAX_VOICES) return;
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency: hertz, type: "triangle" });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(1e-4, start + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
  voices++;
  tone.onended = () => voices--;
}

/** The pitch of a step of the pentatonic scale from middle C, on which any notes go together. */
export function note(step: number): number {
  return 261.63 * 2 ** (Math.floor(step / 5) + [0, 2, 4, 7, 9][step % 5] / 12);
}

export function tune(...steps: number[]): void {
  steps.forEach((step, i) => beep(note(step), { seconds: 0.3, delay: 0.09 * i }));
}
