/** Breakout: the paddle is a fixed shape with a velocity, and the floor is a sensor. */

import { createWorld, type FixedPolygonFields, type HitEvent } from "carom";
import { type FixedShape, mount } from "carom/canvas";

const [RIGHT, TOP] = [200, 260];
const BALL = { r: 6, color: "white" };
const PADDLE = { halfWidth: 40, y: -225, rise: 10 };
const ROW_COLORS = ["#7cc6ff", "#0096ff", "#6d7dff", "#c06bf0", "#ff6b81", "#ff9600"];
const COLUMNS = 8;
const BULLET_FACTOR = 60;
/** The ball's path is never flatter than this, in radians, or a rally could last for ever. */
const FLATTEST = 0.3;

const canvas = document.querySelector("canvas")!;
const bulletMode = document.querySelector("input")!;
const world = await createWorld();
/** `ball` is 0, which is no shape's id, until the serve. */
let [ball, lives, score, target] = [0, 0, 0, 0];
/** The points that each standing brick is worth, by its id. */
const bricks = new Map<number, number>();

world.addFixedPolygon({ x: [-RIGHT, -RIGHT, RIGHT, RIGHT], y: [-2 * TOP, TOP, TOP, -2 * TOP] });
const floor = world.addSegment({ x1: -RIGHT, y1: -TOP, x2: RIGHT, y2: -TOP, sensor: true });
const paddle = world.addFixedPolygon(paddleShape());

/** An arch, so that where the ball lands on it decides where the ball goes. */
function paddleShape(): FixedPolygonFields {
  const across = Array.from({ length: 16 }, (_, i) => i / 7.5 - 1);
  const x = [...across, 1, -1].map((u) => u * PADDLE.halfWidth);
  const y = [...across.map((u) => PADDLE.rise * (1 - u * u)), -5, -5];
  return { x, y, cy: PADDLE.y, isClosed: true, color: "#e7ebf1" };
}

function showState(): void {
  const ending = lives === 0 ? "Game over" : bricks.size === 0 ? "Cleared" : "";
  const banner = ending
    ? `${ending}. Press to play again`
    : world.has(ball)
      ? ""
      : "Press to serve";
  document.getElementById("score")!.textContent = String(score);
  document.getElementById("lives")!.textContent = String(lives);
  document.getElementById("banner")!.textContent = banner;
}

function newGame(): void {
  for (const id of bricks.keys()) world.remove(id);
  bricks.clear();
  const shape = { x: [-22, 22, 22, -22], y: [-8, -8, 8, 8], isClosed: true };
  ROW_COLORS.forEach((color, row) => {
    for (let column = 0; column < COLUMNS; column++) {
      const place = { cx: 48 * (column - (COLUMNS - 1) / 2), cy: 100 + 20 * row };
      bricks.set(world.addFixedPolygon({ ...shape, ...place, color }), 10 * (row + 1));
    }
  });
  [lives, score] = [3, 0];
  showState();
}

function servingPlace(): { cx: number; cy: number } {
  return { cx: world.get(paddle).cx, cy: PADDLE.y + PADDLE.rise + BALL.r + 1 };
}

/** A moving paddle really does speed the ball up or slow it down; an arcade game undoes that. */
function keepPace(): void {
  if (!world.has(ball)) return;
  const { vx, vy } = world.get(ball);
  const speed = (300 + score / 10) * (bulletMode.checked ? BULLET_FACTOR : 1);
  const slope = Math.max(FLATTEST, Math.atan2(Math.abs(vy), Math.abs(vx)));
  world.set(ball, {
    vx: (vx < 0 ? -speed : speed) * Math.cos(slope),
    vy: (vy < 0 ? -speed : speed) * Math.sin(slope),
  });
}

function press(): void {
  if (lives === 0 || bricks.size === 0) newGame();
  else if (!world.has(ball)) ball = world.addCircle({ ...BALL, ...servingPlace(), vx: 1, vy: 3 });
  keepPace();
  showState();
}

/** Once a brick is removed, its later hits in the same step are dropped: none scores twice. */
function onHit({ b }: HitEvent): void {
  keepPace();
  const points = bricks.get(b);
  if (!points) return;
  score += points;
  bricks.delete(b);
  world.remove(b);
  if (bricks.size === 0) world.remove(ball);
  showState();
}

function loseBall(): void {
  world.remove(ball);
  lives--;
  showState();
}

/** Given a velocity, and not a place, the paddle sweeps: it cannot jump over the ball. */
function followPointer(dt: number): void {
  const limit = RIGHT - PADDLE.halfWidth;
  const x = Math.max(-limit, Math.min(limit, target));
  world.set(paddle, { vx: (x - world.get(paddle).cx) / dt });
}

function drawFixed(context: CanvasRenderingContext2D, { id, color, sensor }: FixedShape): void {
  context.fillStyle = color ?? "transparent";
  context.fill();
  Object.assign(context, { strokeStyle: "#ff9600", lineWidth: 6 });
  if (id === floor && !sensor) context.stroke();
}

function drawWaitingBall(context: CanvasRenderingContext2D): void {
  if (world.has(ball) || lives === 0 || bricks.size === 0) return;
  const { cx, cy } = servingPlace();
  context.arc(cx, cy, BALL.r, 0, 2 * Math.PI);
  context.fillStyle = BALL.color;
  context.fill();
}

const view = mount(canvas, world, {
  bounds: { x1: -RIGHT, y1: -TOP, x2: RIGHT, y2: TOP },
  beforeStep: followPointer,
  drawFixed,
  afterDraw: drawWaitingBall,
});
world.on("hit", onHit);
world.on("enter", loseBall, { id: floor });
// On the window, so that the paddle reaches a wall when the pointer overshoots the canvas.
for (const type of ["pointerdown", "pointermove"] as const) {
  addEventListener(type, (event) => (target = view.toWorld(event).x));
}
canvas.addEventListener("pointerdown", press);
bulletMode.addEventListener("change", () => {
  world.set(floor, { sensor: !bulletMode.checked });
  keepPace();
});
newGame();
Object.assign(globalThis, { world }); // for the console
