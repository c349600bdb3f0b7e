/** Pool's rules and controls. Sensors are the pockets, and damping is the cloth. */

import { createWorld, type HitEvent, type SensorEvent, type Vector } from "carom";
import { mount } from "carom/canvas";
import * as Key from "../common/keys.ts";
import { clamp } from "../common/maths.ts";
import { keepBest, show } from "../common/page.ts";
import { fillDisc } from "../common/paint.ts";
import { beep, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { type Cue, drawCue, strike } from "./cue.ts";
import * as Table from "./table.ts";

const { R, at, ball, cloth } = Table;
const RACK = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]];
const SPOT = 0.56;
/** In metres: a pointer takes up this much slack, and then pulls this far for the hardest shot. */
const [SLACK, FULL_PULL] = [0.03, 0.7];
/** Radians for each metre that a finger slides sideways. */
const TRIM = 0.3;

const canvas = document.querySelector("canvas")!;
const portrait = matchMedia("(orientation: portrait)");
const world = await createWorld(Table.table);
const offerBest = keepBest("pool", Math.min);
const cue: Cue = { ball: 0, angle: 0, pull: 0 };
let shots = 0;
/** Where the cue ball is held after a scratch. */
let hand = at(-SPOT, 0);
/** The pointer that holds the cue: where it pressed, and the aim there. */
let grip: (Vector & { pointerId: number; angle: number }) | null = null;

const ballsLeft = (): number => world.stats().circles - Number(world.has(cue.ball));

function phase(): "rolling" | "cleared" | "aiming" | "placing" {
  if (world.stats().kineticEnergy > 0) return "rolling";
  return ballsLeft() === 0 ? "cleared" : world.has(cue.ball) ? "aiming" : "placing";
}

function rack(): void {
  for (const { id } of world.circles()) world.remove(id);
  cue.ball = world.addCircle(ball(0, at(-SPOT, 0)));
  const pitch = 2 * R + 0.00005;
  RACK.forEach((row, i) =>
    row.forEach((number, j) => {
      const place = at(SPOT + (i * pitch * Math.sqrt(3)) / 2, (j - i / 2) * pitch);
      world.addCircle(ball(number, place));
    }),
  );
  shots = 0;
  pointAt(at(SPOT, 0));
}

function pointAt({ x, y }: Vector): void {
  const { x2, y2 } = cloth(-R);
  hand = { x: clamp(x, -x2, x2), y: clamp(y, -y2, y2) };
  if (phase() !== "aiming") return;
  const { cx, cy } = world.get(cue.ball);
  cue.angle = Math.atan2(y - cy, x - cx);
}

const handIsFree = (): boolean => world.queryCircle(hand.x, hand.y, R).length === 0;

function letGo(): void {
  if (phase() === "placing" && handIsFree()) cue.ball = world.addCircle(ball(0, hand));
  else if (phase() === "aiming" && cue.pull > 0) {
    strike(world, cue);
    beep(900, { gain: 0.05 + 0.3 * cue.pull, seconds: 0.05 });
    shots++;
  }
  callOff();
}

function callOff(): void {
  [grip, cue.pull] = [null, 0];
}

function followPointer(event: PointerEvent): void {
  if (!event.isPrimary || (grip && grip.pointerId !== event.pointerId)) return;
  const point = view.toWorld(event);
  if (!grip || phase() !== "aiming") return pointAt(point);
  const [dx, dy] = [point.x - grip.x, point.y - grip.y];
  const [cos, sin] = [Math.cos(grip.angle), Math.sin(grip.angle)];
  cue.pull = clamp((-dx * cos - dy * sin - SLACK) / FULL_PULL, 0, 1);
  if (event.pointerType === "touch") cue.angle = grip.angle + TRIM * (dy * cos - dx * sin);
}

function followKeys(dt: number): void {
  const way = (keys.fine ? 0.06 : 0.9) * dt;
  const [right, up] = [way * (keys.right - keys.left), way * (keys.up - keys.down)];
  if (phase() === "placing") pointAt({ x: hand.x + right, y: hand.y + up });
  if (phase() !== "aiming") return;
  cue.angle -= right;
  if (keys.fire && cue.pull > 0) cue.pull = Math.min(1, cue.pull + dt / 1.5);
}

function pot({ circle, sensor }: SensorEvent): void {
  const { cx, cy } = world.get(sensor);
  burst(cx, cy, 0.16, world.colorOf(circle)!);
  world.remove(circle);
  if (circle !== cue.ball) return tune(5, 8);
  tune(3, 1, 0);
  shots++;
  hand = at(-SPOT, 0);
}

function click({ b, impulse, time }: HitEvent): void {
  if (impulse < 0.005) return;
  const delay = Math.max(0, time - world.time + 1 / 60);
  beep(world.get(b).kind === "circle" ? 2400 : 180, { gain: impulse / 4, seconds: 0.05, delay });
}

function showState(context: CanvasRenderingContext2D): void {
  const now = phase();
  show("potted", `${15 - ballsLeft()} of 15`);
  show("shots", shots);
  const scratch = `Scratch! That costs a shot${now === "placing" ? ". Place the cue ball" : ""}`;
  const news = world.has(cue.ball) ? "" : scratch;
  show("banner", now === "cleared" ? `Cleared in ${shots} shot${shots === 1 ? "" : "s"}` : news);
  drawSparks(context);
  if (now === "cleared") offerBest(shots);
  if (now === "placing") fillDisc(context, hand.x, hand.y, R, handIsFree() ? "#fffc" : "#f33c");
  if (now === "aiming") drawCue(context, world, cue);
}

function followScreen(): void {
  cue.angle += Table.turnTable(world, portrait.matches);
  hand = at(-SPOT, 0);
  callOff();
  const { x2, y2 } = (view.options.bounds = cloth(Table.RAIL));
  document.body.style.setProperty("--shape", String(x2 / y2));
}

const view = mount(canvas, world, {
  beforeStep: followKeys,
  beforeDraw: Table.drawCloth,
  drawFixed: Table.drawFixed,
  drawCircle: Table.drawBall,
  afterDraw: showState,
});
const { LEFT: left, RIGHT: right, UP: up, DOWN: down, FIRE: fire } = Key;
const keys = Key.watchKeys(
  { left, right, up, down, fire, fine: ["ShiftLeft", "ShiftRight"], escape: ["Escape"] },
  (action, isDown) => {
    if (action === "escape") callOff();
    if (action === "fire" && !isDown) letGo();
    if (action === "fire" && isDown && phase() === "aiming") cue.pull = 0.01;
  },
);
world.on("hit", click);
world.on("enter", pot);
canvas.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0 || grip || phase() === "rolling") return;
  followPointer(event);
  grip = { ...view.toWorld(event), pointerId: event.pointerId, angle: cue.angle };
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", followPointer);
canvas.addEventListener("pointerup", ({ pointerId }) => pointerId === grip?.pointerId && letGo());
canvas.addEventListener("pointercancel", callOff);
portrait.addEventListener("change", followScreen);
document.querySelector("button")!.addEventListener("click", rack);
followScreen();
rack();
Object.assign(globalThis, { world }); // for the console
