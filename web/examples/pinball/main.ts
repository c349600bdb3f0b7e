/** Pinball's page: its controls, picture and sound. */

import { type Circle, createWorld } from "carom";
import type { FixedShape, Frame } from "carom/canvas";
import * as Key from "../common/keys.ts";
import { keepBest, show, themed } from "../common/page.ts";
import { fillDisc, shadeBall } from "../common/paint.ts";
import { beep, note, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { mountGame } from "../common/view.ts";
import { Pinball } from "./game.ts";
import { COLORS, DOME, FIELD, OUTER, SHOULDER } from "./table.ts";

const FLASH_SECONDS = 0.12;
const NOTES = { sling: 2, bumper: 5, rollover: 10, target: 7 };
const TUNES = { orbit: [7, 9, 12], bank: [5, 7, 8, 10, 12, 15], saved: [5, 10], lost: [3, 1, 0] };

const canvas = document.querySelector("canvas")!;
const world = await createWorld();
const game = new Pinball(world);
const { table } = game;
const offerBest = keepBest("pinball");
/** When each part last scored, by id. */
const scoredAt = new Map<number, number>();
/** What each pointer that is down holds. */
const thumbs = new Map<number, Control>();

type Control = "left" | "right" | "plunger";

game.onEvent = (event, part) => {
  if (event === "flip" || event === "launch") beep(event === "flip" ? 110 : 165, { gain: 0.3 });
  else if (event in NOTES) beep(note(NOTES[event as keyof typeof NOTES]));
  else tune(...TUNES[event as keyof typeof TUNES]);
  if (!part) return;
  scoredAt.set(part, world.time);
  const { cx, cy, color } = world.get(part);
  if (event !== "sling") burst(cx, cy, event === "bank" ? 140 : 50, color ?? COLORS.gold);
};

function operate(control: Control, isDown: boolean): void {
  if (control !== "plunger") game.flip(control === "left" ? 0 : 1, isDown);
  else if (!isDown) game.releasePlunger();
  else if (game.balls === 0) game.restart();
  else game.pullPlunger();
}

function lift({ pointerId }: PointerEvent): void {
  const control = thumbs.get(pointerId);
  thumbs.delete(pointerId);
  if (control && ![...thumbs.values()].includes(control)) operate(control, false);
}

function drawField(context: CanvasRenderingContext2D, { write, pixel }: Frame): void {
  context.arc(DOME.cx, DOME.cy, DOME.r, 0, Math.PI);
  context.rect(-FIELD, 0, FIELD + OUTER, SHOULDER);
  context.fillStyle = themed("well");
  context.fill();
  const lamp = (text: string, x: number, y: number, size: number, isLit: boolean): void => {
    context.font = `800 ${size / pixel}px system-ui, sans-serif`;
    Object.assign(context, { textAlign: "center", fillStyle: themed(isLit ? "accent" : "line") });
    write(text, x, y);
  };
  lamp(`×${game.multiplier}`, 0, 250, 54, game.multiplier > 1);
  lamp("MULTIBALL", 0, 320, 22, world.stats().circles > 1);
  lamp("BALL SAVE", 0, 150, 14, game.isSaveLit);
  lamp("ORBIT", -138, 425, 14, world.time - (scoredAt.get(table.orbit) ?? -1) < 1);

  const { cx, cy } = world.get(table.plunger);
  context.beginPath();
  for (let i = 0; i <= 16; i++) context.lineTo(cx + (i % 2 ? 7 : -7), (cy * i) / 16);
  context.strokeStyle = COLORS.wall;
  context.stroke();
}

function drawPart(context: CanvasRenderingContext2D, shape: FixedShape): void {
  const { id, cx, cy, color = "transparent" } = shape;
  const isFlashing = world.time - (scoredAt.get(id) ?? -1) < FLASH_SECONDS;
  context.fillStyle = context.strokeStyle = isFlashing ? themed("ink") : color;
  context.globalAlpha = game.dropped.has(id) ? 0.15 : 1;
  context.lineWidth = 3;
  if (shape.kind === "fixedPolygon" ? shape.r : shape.kick) context.fill();
  else if (!shape.sensor) context.stroke();
  if (table.bumpers.includes(id)) fillDisc(context, cx, cy, 13, "#fff8");
  const lane = table.rollovers.indexOf(id);
  if (lane >= 0) fillDisc(context, cx, cy, 7, game.lit[lane] ? COLORS.gold : themed("line"));
}

function drawBall(context: CanvasRenderingContext2D, { r }: Circle): void {
  fillDisc(context, 0, 0, r, "#f4f7fb");
  shadeBall(context, r);
  context.strokeStyle = "#18212f";
  context.stroke();
}

function showState(context: CanvasRenderingContext2D): void {
  drawSparks(context);
  show("score", game.score);
  show("balls", game.balls);
  offerBest(game.score);
  const isWaiting = game.isBallOnPlunger && world.stats().circles === 1 && !game.isSaveLit;
  const prompt = isWaiting ? "Hold to pull the plunger, and let go" : "";
  show("banner", game.balls === 0 ? "Game over. Press to play again" : prompt);
}

const view = mountGame(canvas, world, {
  bounds: { x1: -FIELD - 8, y1: 0, x2: OUTER + 8, y2: SHOULDER + DOME.r + 8 },
  beforeStep: () => game.update(),
  beforeDraw: drawField,
  drawFixed: drawPart,
  drawCircle: drawBall,
  afterDraw: showState,
});
Key.watchKeys(
  {
    left: [...Key.LEFT, "KeyZ"],
    right: [...Key.RIGHT, "Slash"],
    plunger: [...Key.FIRE, ...Key.DOWN],
  },
  operate,
);
canvas.addEventListener("pointerdown", (event) => {
  const side = view.toWorld(event).x < 0 ? "left" : "right";
  const isWaiting = game.balls === 0 || (game.isBallOnPlunger && world.stats().circles === 1);
  const control = isWaiting ? "plunger" : side;
  if (![...thumbs.values()].includes(control)) operate(control, true);
  thumbs.set(event.pointerId, control);
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointerup", lift);
canvas.addEventListener("pointercancel", lift);
// A thumb that holds a flipper up is not asking for a menu.
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
document.querySelector("button")!.addEventListener("click", () => game.restart());
Object.assign(globalThis, { world, game }); // for the console
