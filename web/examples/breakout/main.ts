/** Breakout's page: its controls, words and sound. */

import { createWorld } from "carom";
import { Effects, jolt } from "../common/effects.ts";
import * as Key from "../common/keys.ts";
import { sign } from "../common/neon.ts";
import { keepBest, show } from "../common/page.ts";
import { beep, note, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { mountGame } from "../common/view.ts";
import { Breakout } from "./game.ts";
import { CYAN, GOLD, pictureOf } from "./picture.ts";

const KEY_SPEED = 520;
/** After the last ball, so that a late press does not wipe the score. */
const PAUSE_SECONDS = 1.5;

const canvas = document.querySelector("canvas")!;
const bulletMode = document.querySelector<HTMLInputElement>("#bullet")!;
const world = await createWorld();
const game = new Breakout(world);
const effects = new Effects(world);
const hitAt = new Map<number, number>();
const offerBest = keepBest("breakout");
/** Bricks hit since the paddle's last touch. Each sounds a note higher. */
let streak = 0;
let usedBullets = false;
let lostAt = 0;

game.onEvent = (event, hit) => {
  if (event === "level") {
    tune(5, 7, 8, 10);
    effects.float("CLEARED!", 0, 10, 48, GOLD);
    hitAt.clear();
  }
  if (event === "lost") {
    tune(3, 1, 0);
    jolt(canvas, 0, 6);
    [lostAt, streak] = [world.time, 0];
  }
  if (!hit) return;
  if (event === "paddle") streak = 0;
  const brick = game.bricks.get(hit.b);
  hitAt.set(hit.b, world.time);
  beep(brick ? note(Math.min(15, 3 + streak++)) : event === "paddle" ? 196 : 131);
  if (brick?.hitsLeft === 1) {
    burst(brick.cx, brick.cy, 52, brick.color);
    effects.float(`+${brick.points}`, brick.cx, brick.cy, 14, "#fff");
  } else if (!bulletMode.checked) burst(hit.x, hit.y, 20, CYAN);
};

const mayPlayAgain = (): boolean => game.lives === 0 && world.time > lostAt + PAUSE_SECONDS;

function restart(): void {
  game.restart();
  usedBullets = bulletMode.checked;
}

function press(): void {
  if (mayPlayAgain()) restart();
  else game.serve();
}

function showState(context: CanvasRenderingContext2D): void {
  drawSparks(context);
  effects.drawFloats(context);
  const { score, level, lives, waitingBall } = game;
  show("score", score);
  show("level", level);
  show("lives", lives);
  if (!usedBullets) offerBest(score);
  const prompt = waitingBall ? `Level ${level}. Press to serve` : "";
  const ending = mayPlayAgain() ? "Game over. Press to play again" : "Game over";
  show("banner", lives === 0 ? ending : prompt);
  if (lives === 0) sign(context, "GAME OVER", 0, 15, 48, "#fff");
}

const view = mountGame(canvas, world, {
  ...pictureOf(game, effects, hitAt),
  beforeStep(dt) {
    game.target += (keys.right - keys.left) * KEY_SPEED * dt;
    game.beforeStep(dt);
  },
  afterDraw: showState,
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
