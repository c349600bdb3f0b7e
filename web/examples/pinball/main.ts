/** Pinball's page: what it says, and how it sounds. */

import { createWorld } from "carom";
import { Effects, jolt } from "../common/effects.ts";
import { sign } from "../common/neon.ts";
import { keepBest, show } from "../common/page.ts";
import { beep, note, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { mountGame } from "../common/view.ts";
import { watchControls } from "./controls.ts";
import { Pinball, type PinballEvent } from "./game.ts";
import { pictureOf } from "./picture.ts";
import { COLORS } from "./table.ts";

/** A pitch in hertz, or the steps of a tune. */
const SOUNDS: Record<PinballEvent, number | number[]> = {
  flip: 110,
  launch: 165,
  nudge: 70,
  sling: note(2),
  bumper: note(5),
  target: note(7),
  rollover: note(10),
  loop: [5, 7, 9],
  orbit: [7, 9, 12],
  skill: [10, 12, 14, 15],
  bank: [5, 7, 8, 10, 12, 15],
  saved: [5, 10],
  danger: [1, 1],
  tilt: [0, 0, 0],
  lost: [3, 1, 0],
};
const CALLS: Partial<Record<PinballEvent, string>> = {
  loop: "FULL LOOP",
  orbit: "ORBIT",
  skill: "SKILL SHOT",
  bank: "MULTIBALL",
  saved: "BALL SAVED",
  danger: "DANGER",
};
const CALL_HEIGHT = 455;

const canvas = document.querySelector("canvas")!;
const world = await createWorld();
const game = new Pinball(world);
const effects = new Effects(world);
const offerBest = keepBest("pinball");
const scoredAt = new Map<number, number>();

game.onEvent = (event, award) => {
  const [sound, call] = [SOUNDS[event], CALLS[event]];
  if (Array.isArray(sound)) tune(...sound);
  else beep(sound, { gain: award ? 0.15 : 0.3 });
  if (call) effects.float(call, 0, CALL_HEIGHT, 36, COLORS.gold);
  if (event === "lost" || event === "bank") jolt(canvas, 0, 5);
  if (!award) return;
  scoredAt.set(award.part, world.time);
  const { cx, cy, color = COLORS.gold } = world.get(award.part);
  burst(cx, cy, call ? 120 : 55, color);
  effects.float(award.points.toLocaleString("en"), cx, cy + 26, call ? 18 : 14, "#fff");
};

function headline(): string {
  if (game.balls === 0) return "GAME OVER";
  if (game.isTilted) return "TILT";
  return game.isBetweenBalls ? "BALL LOST" : "";
}

function prompt(): string {
  if (game.balls === 0) return game.isBetweenBalls ? "Game over" : "Game over. Hold to play again";
  if (game.isTilted) return "Tilt: this ball is lost";
  return game.awaitsPlunge ? "Hold to pull, then let go" : "";
}

function showState(context: CanvasRenderingContext2D): void {
  drawSparks(context);
  effects.drawFloats(context);
  sign(context, headline(), 0, CALL_HEIGHT - 50, 46, "#fff");
  show("score", game.score);
  show("balls", game.balls);
  show("banner", prompt());
  offerBest(game.score);
}

const view = mountGame(canvas, world, {
  ...pictureOf(game, effects, scoredAt),
  beforeStep: () => game.update(),
  afterDraw: showState,
});
watchControls(game, canvas, view);
document.querySelector("[data-restart]")!.addEventListener("click", () => game.restart());
Object.assign(globalThis, { world, game }); // for the console
