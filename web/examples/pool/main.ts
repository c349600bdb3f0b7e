/** Eight-ball's page: it takes turns, and makes the sounds. */

import { createWorld, type HitEvent, type SensorEvent, type Vector } from "carom";
import { beep, tune } from "../common/sound.ts";
import { mountGame } from "../common/view.ts";
import { drawBalls, dropBall, rollBalls } from "./balls.ts";
import { takeTurn } from "./computer.ts";
import { watchHands } from "./controls.ts";
import { drawCue, drawHelp } from "./cue.ts";
import { EightBall } from "./game.ts";
import { bearing, distance } from "./lines.ts";
import { STRENGTHS, type Strength } from "./opponent.ts";
import { showPanel } from "./panel.ts";
import { drawTable } from "./picture.ts";
import { other, type Player, targets } from "./rules.ts";
import type { Shot } from "./shot.ts";
import { ballsOf, cueBallOf, LENGTH, RAIL, table, WIDTH } from "./table.ts";

/** The cue's way forward to the ball. */
const STROKE_SECONDS = 0.1;

const canvas = document.querySelector("canvas")!;
const rival = document.querySelector("select")!;
const portrait = matchMedia("(orientation: portrait)");
const world = await createWorld(table);
const game = new EightBall(world, Math.random);
const shot: Shot = { angle: 0, power: 1, right: 0, up: 0 };
let breaker: Player = 0;
let computer: ReturnType<typeof takeTurn> | null = null;
/** The share of its stroke that the cue has still to make, once the shot is decided. */
let stroke: number | null = null;

/** On a tall screen only the picture stands upright. The world stays as it is. */
const turn = (): number => (portrait.matches ? Math.PI / 2 : 0);
const strength = (): Strength | undefined => (STRENGTHS as Record<string, Strength>)[rival.value];
const isComputersTurn = (): boolean => game.state.turn === 1 && strength() !== undefined;
const canPlay = (): boolean => game.phase === "aiming" && stroke === null && !isComputersTurn();

function toTable(event: PointerEvent): Vector {
  const { x, y } = view.toWorld(event);
  return portrait.matches ? { x: y, y: -x } : { x, y };
}

/** Each turn starts with a plain shot at the nearest ball that may be hit. */
function beginTurn(): void {
  [computer, stroke] = [null, null];
  const cue = cueBallOf(world)!;
  const [nearest] = ballsOf(world)
    .filter(({ number }) => targets(game.state).includes(number))
    .sort((a, b) => distance(cue, a) - distance(cue, b));
  const power = game.state.isBreak ? 1 : 0.4;
  Object.assign(shot, { angle: bearing(cue, nearest), power, right: 0, up: 0 });
}

function rack(): void {
  if (game.phase === "over") breaker = other(breaker);
  game.rack(breaker);
  beginTurn();
}

function shoot(): void {
  if (game.phase === "over") rack();
  else if (canPlay()) stroke = 1;
}

function advance(dt: number): void {
  followKeys(dt, turn());
  if (stroke !== null) {
    if ((stroke -= dt / STROKE_SECONDS) <= 0) {
      stroke = null;
      game.shoot(shot);
      beep(900, { gain: 0.05 + 0.3 * shot.power, seconds: 0.05 });
    }
  } else if (game.settle()) {
    if (game.phase === "over") return tune(5, 7, 8, 10);
    if (game.state.foul) tune(3, 1, 0);
    beginTurn();
  } else if (game.phase === "aiming" && isComputersTurn()) {
    computer ??= takeTurn(game, strength()!, shot);
    if (computer.next(dt).done) stroke = 1;
  }
  rollBalls(world, dt);
}

function draw(context: CanvasRenderingContext2D): void {
  context.rotate(turn());
  drawTable(context);
  if (canPlay()) drawHelp(context, world, game.state, shot);
  drawBalls(context, world);
  const gap = (0.015 + 0.16 * shot.power) * (stroke ?? 1);
  if (game.phase === "aiming") drawCue(context, cueBallOf(world)!, shot, gap);
  showPanel(game, shot, strength() ? ["You", "Computer"] : ["Player 1", "Player 2"], canPlay());
}

function click({ b, impulse, time }: HitEvent): void {
  if (impulse < 0.005) return;
  const delay = Math.max(0, time - world.time + 1 / 60);
  const hertz = world.get(b).kind === "circle" ? 2400 : 180;
  beep(hertz, { gain: Math.min(0.4, impulse / 4), seconds: 0.05, delay });
}

function drop({ circle, sensor }: SensorEvent): void {
  const { cx, cy } = world.poseOf(sensor);
  dropBall(
    ballsOf(world).find(({ id }) => id === circle)!,
    { x: cx, y: cy },
  );
  beep(110, { gain: 0.4, seconds: 0.25, delay: 0.1 });
}

function followScreen(): void {
  const [long, short] = [LENGTH + RAIL, WIDTH + RAIL];
  const [x, y] = portrait.matches ? [short, long] : [long, short];
  view.options.bounds = { x1: -x, y1: -y, x2: x, y2: y };
  document.body.style.setProperty("--shape", String(x / y));
}

const followKeys = watchHands({ game, shot, canPlay, toTable, shoot });
// The shapes are drawn in `draw`, where they can be turned with the table.
const view = mountGame(canvas, world, {
  beforeStep: advance,
  drawFixed: () => {},
  drawCircle: () => {},
  afterDraw: draw,
});
world.on("hit", click);
world.on("enter", drop);
portrait.addEventListener("change", followScreen);
rival.addEventListener("change", () => (computer = null));
document.querySelector("#rack")!.addEventListener("click", rack);
followScreen();
beginTurn();
Object.assign(globalThis, { world, game, shot }); // for the console
