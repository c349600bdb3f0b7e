/** Merge: a pile that rests, hits that replace two circles by one, and a sensor for the line. */

import { type CircleFields, createWorld, type HitEvent } from "carom";
import { type FixedShape, mount } from "carom/canvas";

const JAR = { right: 160, bottom: -240, line: 150, top: 260 };
const DROP_HEIGHT = 215;
const COLORS = [
  "#7cc6ff",
  "#5fd6b8",
  "#b4dd5a",
  "#ffd43b",
  "#ffa02e",
  "#ff7b72",
  "#f783c4",
  "#b197fc",
  "#748ffc",
  "#0096ff",
];
/** A dropped circle has one of the first few sizes. */
const DROPPED_LEVELS = 4;
const SECONDS_BETWEEN_DROPS = 0.4;
const SECONDS_OVER_THE_LINE = 2.5;

const canvas = document.querySelector("canvas")!;
const world = await createWorld({ gravity: { x: 0, y: -1200 }, restitution: 0.15, friction: 0.25 });
let [score, merges, nextLevel, nextDropAt, pointerX] = [0, 0, 0, 0, 0];
/** Since when each circle has been over the line, by its id. */
const overSince = new Map<number, number>();

const { right, bottom, line, top } = JAR;
const x = [-right, -right, right, right];
world.addFixedPolygon({ x, y: [4 * top, bottom, bottom, 4 * top] });
world.addFixedPolygon({ x, y: [4 * top, line, line, 4 * top], isClosed: true, sensor: true });

function piece(level: number, cx: number, cy: number): CircleFields {
  const r = 14 * 1.26 ** level;
  // Wholly inside the jar, since a larger circle may take the place of two against its wall.
  const inside = Math.max(r - right, Math.min(right - r, cx));
  return { cx: inside, cy: Math.max(bottom + r, cy), r, color: COLORS[level], data: level };
}

function showState(): void {
  document.getElementById("score")!.textContent = String(score);
  document.getElementById("merges")!.textContent = String(merges);
  document.getElementById("banner")!.textContent = view.paused ? `Game over: ${score} points` : "";
}

function newGame(): void {
  for (const { id } of world.circles()) world.remove(id);
  overSince.clear();
  [score, merges, nextLevel] = [0, 0, 0];
  view.play();
  showState();
}

const canDrop = (): boolean => !view.paused && world.time >= nextDropAt;

function drop(): void {
  if (!canDrop()) return;
  // Never quite in the same place, or the circles would stand in a perfect tower.
  world.addCircle(piece(nextLevel, pointerX + Math.random() - 0.5, DROP_HEIGHT));
  nextLevel = Math.floor(Math.random() * DROPPED_LEVELS);
  nextDropAt = world.time + SECONDS_BETWEEN_DROPS;
}

/**
 * Later hits that name a removed circle are dropped, so of three alike that meet at once only two
 * merge. The new circle overlaps its neighbours, and the world eases them apart without a kick.
 */
function merge(hit: HitEvent): void {
  const [a, b] = [world.get(hit.a), world.get(hit.b)];
  const level = a.data as number;
  if (b.data !== level || level === COLORS.length - 1) return;
  world.remove(a.id);
  world.remove(b.id);
  const larger = piece(level + 1, (a.cx + b.cx) / 2, (a.cy + b.cy) / 2);
  world.addCircle({ ...larger, vx: (a.vx + b.vx) / 2, vy: (a.vy + b.vy) / 2 });
  score += 2 ** (level + 1);
  merges++;
  showState();
}

/** From 0 to 1, at which the game ends. A circle that only falls past the line stays near 0. */
function danger(): number {
  return (world.time - Math.min(world.time, ...overSince.values())) / SECONDS_OVER_THE_LINE;
}

function checkLine(): void {
  if (danger() < 1) return;
  view.pause();
  showState();
}

function drawPiece(context: CanvasRenderingContext2D, circle: CircleFields): void {
  context.rotate(-(circle.angle ?? 0));
  context.scale(circle.r / 20, circle.r / 20);
  context.arc(0, 0, 20, 0, 2 * Math.PI);
  context.fillStyle = circle.color!;
  context.fill();
  context.font = "700 16px system-ui, sans-serif";
  Object.assign(context, { textAlign: "center", fillStyle: "#18212fcc" });
  context.fillText(String(2 ** (circle.data as number)), 0, 5.5);
}

function drawJar(context: CanvasRenderingContext2D, { sensor }: FixedShape): void {
  if (sensor) {
    context.fillStyle = `rgb(255 60 60 / ${Math.max(0, danger() - 0.3) / 2})`;
    context.fill();
    context.fillStyle = "#ff7b72";
    for (let x = 4 - right; x < right; x += 16) context.fillRect(x, line - 1, 8, 2);
  } else {
    // Half of a stroke lies inside the outline, so the fill goes over it.
    Object.assign(context, { strokeStyle: "#52627a", lineWidth: 10, fillStyle: "#f3f7fc" });
    context.stroke();
    context.fill();
  }
}

/** The next circle, and a line down to where it will land. */
function drawNext(context: CanvasRenderingContext2D): void {
  if (!canDrop()) return;
  const next = piece(nextLevel, pointerX, DROP_HEIGHT);
  const hit = world.cast({ x: next.cx, y: next.cy, dx: 0, dy: bottom - next.cy });
  context.fillStyle = "#52627a44";
  context.fillRect(next.cx - 0.5, next.cy, 1, (hit?.y ?? bottom) - next.cy);
  context.transform(1, 0, 0, -1, next.cx, next.cy);
  drawPiece(context, next);
}

const view = mount(canvas, world, {
  bounds: { x1: -right - 20, y1: bottom - 20, x2: right + 20, y2: top },
  beforeStep: checkLine,
  drawCircle: drawPiece,
  drawFixed: drawJar,
  afterDraw: drawNext,
});
world.on("hit", merge);
world.on("enter", ({ circle, time }) => overSince.set(circle, time));
world.on("leave", ({ circle }) => overSince.delete(circle));
for (const type of ["pointerdown", "pointermove"] as const) {
  canvas.addEventListener(type, (event) => (pointerX = view.toWorld(event).x));
}
canvas.addEventListener("pointerup", ({ button }) => {
  if (button === 0) drop();
});
document.querySelector("button")!.addEventListener("click", newGame);
Object.assign(globalThis, { world }); // for the console
