/** Merge: a pile that rests, hits that replace two circles by one, and a sensor for the line. */

import { type CircleFields, createWorld } from "carom";
import type { FixedShape } from "carom/canvas";
import * as Key from "../common/keys.ts";
import { clamp } from "../common/maths.ts";
import { keepBest, show, themed } from "../common/page.ts";
import { fillDisc } from "../common/paint.ts";
import { beep, note, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { mountGame } from "../common/view.ts";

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
/** A merge sends what is within `reach` radii away at up to this speed, and swells for a moment. */
const POP = { reach: 1.7, speed: 150, seconds: 0.25 };
/** Alike circles merge across a gap as narrow as this, which looks like none. */
const REACH = 4;
const KEY_SPEED = 260;

const canvas = document.querySelector("canvas")!;
const world = await createWorld({ gravity: { x: 0, y: -1200 }, restitution: 0.15, friction: 0.25 });
const offerBest = keepBest("merge");
let [score, merges, heldLevel, nextLevel, nextDropAt, handX] = [0, 0, 0, 0, 0, 0];
let lastPop = { id: 0, time: 0 };
/** Since when each circle has been over the line, by its id. */
const overSince = new Map<number, number>();

const { right, bottom, line, top } = JAR;
const x = [-right, -right, right, right];
world.addFixedPolygon({ x, y: [4 * top, bottom, bottom, 4 * top] });
world.addFixedPolygon({ x, y: [4 * top, line, line, 4 * top], isClosed: true, sensor: true });

function piece(level: number, cx: number, cy: number): CircleFields {
  const r = 14 * 1.26 ** level;
  // Wholly inside the jar, since a larger circle may take the place of two against its wall.
  const inside = clamp(cx, r - right, right - r);
  return { cx: inside, cy: Math.max(bottom + r, cy), r, color: COLORS[level], data: level };
}

function showState(): void {
  show("score", score);
  show("merges", merges);
  show("next", 2 ** nextLevel);
  document.getElementById("next")!.style.background = COLORS[nextLevel];
  show("banner", danger() >= 1 ? `Game over: ${score} points` : "");
  offerBest(score);
}

function newGame(): void {
  for (const { id } of world.circles()) world.remove(id);
  overSince.clear();
  [score, merges, heldLevel, nextLevel] = [0, 0, 0, 0];
  view.play();
  showState();
}

const canDrop = (): boolean => !view.paused && world.time >= nextDropAt;

function drop(): void {
  if (!canDrop()) return;
  // Never quite in the same place, or the circles would stand in a perfect tower.
  world.addCircle(piece(heldLevel, handX + Math.random() - 0.5, DROP_HEIGHT));
  [heldLevel, nextLevel] = [nextLevel, Math.floor(Math.random() * DROPPED_LEVELS)];
  nextDropAt = world.time + SECONDS_BETWEEN_DROPS;
  showState();
}

/** A neighbour that is larger than the new circle is nudged less. */
function pop({ cx, cy, r, color }: CircleFields): void {
  for (const id of world.queryCircle(cx, cy, r * POP.reach, { kind: "circle" })) {
    const other = world.get(id, "circle");
    const angle = Math.atan2(other.cy - cy, other.cx - cx);
    const impulse = POP.speed * other.m * Math.min(1, r / other.r);
    world.applyImpulse(id, impulse * Math.cos(angle), impulse * Math.sin(angle));
  }
  burst(cx, cy, 1.5 * r + 20, color!);
}

/**
 * Later hits that name a removed circle are dropped, so of three alike that meet at once only two
 * merge. The new circle overlaps its neighbours, and the world eases them apart.
 */
function merge(first: number, second: number): void {
  const [a, b] = [world.get(first), world.get(second)];
  const level = a.data as number;
  if (b.data !== level || level === COLORS.length - 1) return;
  world.remove(a.id);
  world.remove(b.id);
  const larger = piece(level + 1, (a.cx + b.cx) / 2, (a.cy + b.cy) / 2);
  pop(larger);
  const id = world.addCircle({ ...larger, vx: (a.vx + b.vx) / 2, vy: (a.vy + b.vy) / 2 });
  lastPop = { id, time: world.time };
  beep(note(COLORS.length - level), { gain: 0.25, seconds: 0.15 + 0.04 * level });
  score += 2 ** (level + 1);
  merges++;
  showState();
}

/** Circles that rest a hair apart make no hit. */
function mergeNeighbours(): void {
  for (const { id, cx, cy, r } of world.circles()) {
    for (const other of world.queryCircle(cx, cy, r + REACH, { kind: "circle" })) {
      if (other !== id && world.has(id)) merge(id, other);
    }
  }
}

/** From 0 to 1, at which the game ends. A circle that only falls past the line stays near 0. */
function danger(): number {
  return (world.time - Math.min(world.time, ...overSince.values())) / SECONDS_OVER_THE_LINE;
}

function beforeStep(dt: number): void {
  handX = clamp(handX + (keys.right - keys.left) * KEY_SPEED * dt, -right, right);
  mergeNeighbours();
  if (danger() < 1) return;
  view.pause();
  tune(3, 1, 0);
  showState();
}

function drawPiece(
  context: CanvasRenderingContext2D,
  circle: CircleFields & { id?: number },
): void {
  const age = circle.id === lastPop.id ? (world.time - lastPop.time) / POP.seconds : 1;
  const scale = (circle.r / 20) * (1 + 0.18 * Math.sin(Math.PI * Math.min(1, age)));
  context.rotate(-(circle.angle ?? 0));
  context.scale(scale, scale);
  fillDisc(context, 0, 0, 20, circle.color!);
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
    Object.assign(context, {
      strokeStyle: themed("soft"),
      lineWidth: 10,
      fillStyle: themed("well"),
    });
    context.stroke();
    context.fill();
  }
}

/** The circle in hand, and a line down to where it will land. */
function drawHeld(context: CanvasRenderingContext2D): void {
  if (!canDrop()) return;
  const held = piece(heldLevel, handX, DROP_HEIGHT);
  const hit = world.cast({ x: held.cx, y: held.cy, dx: 0, dy: bottom - held.cy });
  context.fillStyle = themed("soft");
  context.fillRect(held.cx - 0.25, held.cy, 0.5, (hit?.y ?? bottom) - held.cy);
  context.transform(1, 0, 0, -1, held.cx, held.cy);
  drawPiece(context, held);
}

const view = mountGame(canvas, world, {
  bounds: { x1: -right - 20, y1: bottom - 20, x2: right + 20, y2: top },
  beforeStep,
  drawCircle: drawPiece,
  drawFixed: drawJar,
  afterDraw(context) {
    drawSparks(context);
    drawHeld(context);
  },
});
const keys = Key.watchKeys(
  { left: Key.LEFT, right: Key.RIGHT, drop: [...Key.FIRE, ...Key.DOWN] },
  (action, isDown) => action === "drop" && isDown && drop(),
);
world.on("hit", ({ a, b }) => merge(a, b));
world.on("enter", ({ circle, time }) => overSince.set(circle, time));
world.on("leave", ({ circle }) => overSince.delete(circle));
for (const type of ["pointerdown", "pointermove"] as const) {
  canvas.addEventListener(type, (event) => event.isPrimary && (handX = view.toWorld(event).x));
}
canvas.addEventListener("pointerup", ({ button, isPrimary }) => {
  if (button === 0 && isPrimary) drop();
});
document.querySelector("button")!.addEventListener("click", newGame);
showState();
Object.assign(globalThis, { world }); // for the console
