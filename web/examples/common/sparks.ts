/** Bursts of sparks. They are only a picture, and no part of any world. */

const SECONDS = 0.45;
const SPARKS = 12;

const prefersCalm = matchMedia("(prefers-reduced-motion)");
let bursts: { x: number; y: number; r: number; color: string; turn: number; at: number }[] = [];

/** Sparks fly from a point, out to `r`. */
export function burst(x: number, y: number, r: number, color: string): void {
  bursts.push({ x, y, r, color, turn: Math.random(), at: performance.now() });
}

export function drawSparks(context: CanvasRenderingContext2D): void {
  // Read once: a burst that has passed the filter must not grow too old before it is drawn.
  const now = performance.now();
  const ageOf = (at: number): number => (now - at) / 1000 / SECONDS;
  bursts = bursts.filter(({ at }) => ageOf(at) < 1);
  for (const { x, y, r, color, turn, at } of bursts) {
    const left = 1 - ageOf(at);
    const reach = r * (prefersCalm.matches ? 0.6 : 1 - left ** 3);
    context.fillStyle = color;
    for (let i = 0; i < SPARKS; i++) {
      const angle = (2 * Math.PI * (i + turn)) / SPARKS;
      const distance = i % 2 ? reach : 0.7 * reach;
      const [sparkX, sparkY] = [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
      context.beginPath();
      context.arc(sparkX, sparkY, (i % 3 ? 0.045 : 0.075) * r * left, 0, 2 * Math.PI);
      context.fill();
    }
  }
}
