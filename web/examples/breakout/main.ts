/** Breakout's page: its controls, picture and sound. */

import { createWorld } from "carom";
import type { FixedShape } from "carom/canvas";
import * as Key from "../common/keys.ts";
import { keepBest, show, themed } from "../common/page.ts";
import { fillDisc } from "../common/paint.ts";
import { beep, note, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { mountGame } from "../common/view.ts";
import { Breakout, R, RIGHT, TOP } from "./game.ts";

const KEY_SPEED = 520;

const canvas = document.querySelector("canvas")!;
const bulletMode = document.querySelector<HTMLInputElement>("#bullet")!;
const world = await createWorld();
const game = new Breakout(world);
const offerBest = keepBest("breakout");
/** Bricks hit since the paddle's last touch. Each sounds a note higher. */
let streak = 0;
let usedBullets = false;

game.onEvent = (event, hit) => {
  if (event === "level") tune(5, 7, 8, 10);
  if (event === "lost") tune(3, 1, 0);
  if (!hit) return;
  if (event === "paddle") streak = 0;
  const brick = game.bricks.get(hit.b);
  beep(brick ? note(Math.min(15, 3 + streak++)) : event === "paddle" ? 196 : 131);
  burst(hit.x, hit.y, brick ? 42 : 16, brick?.color ?? themed("soft"));
};

function restart(): void {
  game.restart();
  usedBullets = bulletMode.checked;
}

function press(): void {
  if (game.lives === 0) restart();
  else game.serve();
}

function showState(): void {
  const { score, level, lives, waitingBall } = game;
  show("score", score);
  show("level", level);
  show("lives", lives);
  if (!usedBullets) offerBest(score);
  const prompt = waitingBall ? `Level ${level}. Press to serve` : "";
  show("banner", lives === 0 ? "Game over. Press to play again" : prompt);
}

function drawFixed(context: CanvasRenderingContext2D, { id, sensor }: FixedShape): void {
  const brick = game.bricks.get(id);
  Object.assign(context, { strokeStyle: "#ff9600", lineWidth: 6, fillStyle: themed("ink") });
  if (id === game.floor && !sensor) context.stroke();
  if (brick) context.fillStyle = brick.hitsLeft > 1 ? themed("soft") : brick.color;
  if (brick || id === game.paddle) context.fill();
  if (brick?.holdsBall) fillDisc(context, brick.cx, brick.cy, R - 1, "white");
}

const view = mountGame(canvas, world, {
  bounds: { x1: -RIGHT, y1: -TOP, x2: RIGHT, y2: TOP },
  beforeStep(dt) {
    game.target += (keys.right - keys.left) * KEY_SPEED * dt;
    game.beforeStep(dt);
  },
  drawFixed,
  drawCircle: (context) => fillDisc(context, 0, 0, R, themed("ink")),
  afterDraw(context) {
    const ball = game.waitingBall;
    if (ball) fillDisc(context, ball.cx, ball.cy, R, themed("ink"));
    drawSparks(context);
    showState();
  },
});
const keys = Key.watchKeys(
  { left: Key.LEFT, right: Key.RIGHT, fire: Key.FIRE },
  (action, isDown) => action === "fire" && isDown && press(),
);
// On the window, so that the paddle reaches a wall when the pointer overshoots the canvas.
for (const type of ["pointerdown", "pointermove"] as const) {
  addEventListener(type, (event) => event.isPrimary && (game.target = view.toWorld(event).x));
}
canvas.addEventListener("pointerdown", press);
bulletMode.addEventListener("change", () => {
  game.setBulletMode(bulletMode.checked);
  usedBullets = true;
});
document.querySelector("button")!.addEventListener("click", restart);
Object.assign(globalThis, { world, game }); // for the console
