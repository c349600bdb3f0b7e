/** Pinball's rules. `moveTo` drives the flippers and the plunger. */

import type { HitEvent, SensorEvent, World } from "carom";
import { secondsFor } from "../common/maths.ts";
import { buildTable, FIELD, FLIPPER, PLUNGER, R, settings, type Table } from "./table.ts";

const POINTS = {
  sling: 10,
  bumper: 100,
  rollover: 250,
  target: 500,
  loop: 1000,
  orbit: 1500,
  skill: 3000,
  bank: 5000,
};
const MAX_MULTIPLIER = 5;
/** In radians a second. */
const [FLIP_RATE, FALL_RATE] = [19, 12];
const PULL_SECONDS = 1;
/** Less of a pull than this is a stray tap, and does nothing. */
export const LEAST_PULL = 0.2;
/** From about this much of a pull, the ball flies over the lanes and round the loop. */
export const LOOP_PULL = 0.5;
/** The plunger's speed, from no pull and from a full one. */
const [SOFTEST, HARDEST] = [1025, 1350];
/** A ball that is lost this soon after its launch is given back, once. */
const SAVE_SECONDS = 10;
/** After a drain, so that thumbs can stop. */
const PAUSE_SECONDS = 1.5;
/** What a nudge adds to each ball's velocity. */
const NUDGE = { x: 110, y: 130 };
/** Each nudge adds 1 to the table's sway, which dies down at `calming` a second. */
const SWAY = { danger: 1.3, tilt: 2.3, calming: 0.4 };

const BALLS = { kind: "circle" } as const;

type Scoring = keyof typeof POINTS;
export type PinballEvent =
  Scoring | "flip" | "launch" | "nudge" | "danger" | "tilt" | "saved" | "lost";

export class Pinball {
  readonly table: Table;
  score = 0;
  /** With the one in play. At 0 the game is over. */
  balls = 0;
  /** It rises when all the rollovers are lit, and each ball in play counts it once. */
  multiplier = 1;
  /** For each rollover. */
  lit: boolean[] = [];
  /** The targets that are down, by id. */
  readonly dropped = new Set<number>();
  /** The rollover that pays a skill shot, until the ball first scores. */
  skillLane: number | null = null;
  /** The flippers are dead and nothing scores, until the ball drains. */
  isTilted = false;
  /** For the page to show and sound. `part` is the id of what scored. */
  onEvent?: (event: PinballEvent, award?: { part: number; points: number }) => void;
  #ballsToLaunch = 0;
  #saveUntil: number | undefined;
  #pauseUntil: number | undefined;
  /** When the table will have stopped swaying. */
  #calmAt = 0;

  constructor(readonly world: World) {
    world.configure(settings);
    this.table = buildTable(world);
    world.on("hit", (hit) => this.#onHit(hit));
    world.on("enter", (entry) => this.#onEnter(entry));
    this.restart();
  }

  get isBallOnPlunger(): boolean {
    return this.world.queryRect(FIELD + R, 0, PLUNGER.cx, PLUNGER.cy + 4 * R, BALLS).length > 0;
  }

  get isBetweenBalls(): boolean {
    return this.#pauseUntil !== undefined;
  }

  /** Whether the plunger is all that there is to play: it also starts the next game. */
  get awaitsPlunge(): boolean {
    if (this.balls === 0) return !this.isBetweenBalls;
    const [ball, ...others] = this.world.circles();
    return this.isBallOnPlunger && others.length === 0 && ball.vy < SOFTEST / 2;
  }

  /** How far back the plunger is, from 0 to 1. */
  get pull(): number {
    return (PLUNGER.cy - this.world.get(this.table.plunger).cy) / PLUNGER.travel;
  }

  get isSaveLit(): boolean {
    return this.world.time < (this.#saveUntil ?? 0);
  }

  restart(): void {
    for (const { id } of this.world.circles()) this.world.remove(id);
    [this.score, this.balls, this.#ballsToLaunch] = [0, 3, 0];
    this.#pauseUntil = undefined;
    this.#raiseTargets();
    this.#newBall();
  }

  /** `side` is 0 for left and 1 for right. A flip also shifts the lit lanes that way. */
  flip(side: number, isUp: boolean): void {
    if (isUp && this.isTilted) return;
    const flipper = this.table.flippers[side];
    const angle = (side ? -1 : 1) * (isUp ? FLIPPER.up : FLIPPER.down);
    const way = angle - this.world.get(flipper).angle;
    this.world.moveTo(flipper, { angle }, secondsFor(way, isUp ? FLIP_RATE : FALL_RATE));
    if (!isUp) return;
    const lanes = this.lit.length;
    const shift = side ? 1 : lanes - 1;
    this.lit = this.lit.map((_, i, lit) => lit.at(i - shift)!);
    if (this.skillLane !== null) this.skillLane = (this.skillLane + shift) % lanes;
    this.onEvent?.("flip");
  }

  /** Shoves the balls up, and left for a `way` of -1 or right for 1. Gives whether it did. */
  nudge(way: number): boolean {
    const { world } = this;
    if (this.isTilted || this.awaitsPlunge || world.stats().circles === 0) return false;
    for (const { id, m } of world.circles()) world.applyImpulse(id, m * NUDGE.x * way, m * NUDGE.y);
    this.#calmAt = Math.max(this.#calmAt, world.time) + 1 / SWAY.calming;
    const sway = (this.#calmAt - world.time) * SWAY.calming;
    if (sway > SWAY.tilt) {
      [this.isTilted, this.#saveUntil, this.#ballsToLaunch] = [true, 0, 0];
      for (const side of [0, 1]) this.flip(side, false);
    }
    this.onEvent?.(this.isTilted ? "tilt" : sway > SWAY.danger ? "danger" : "nudge");
    return true;
  }

  pullPlunger(): void {
    if (this.isBetweenBalls) return;
    this.world.moveTo(this.table.plunger, { cy: PLUNGER.cy - PLUNGER.travel }, PULL_SECONDS);
  }

  releasePlunger(): void {
    const { pull } = this;
    const isMeant = pull >= LEAST_PULL;
    const speed = isMeant ? SOFTEST + (HARDEST - SOFTEST) * pull ** 3 : PLUNGER.travel;
    const seconds = secondsFor(pull * PLUNGER.travel, speed);
    this.world.moveTo(this.table.plunger, { cy: PLUNGER.cy }, seconds);
    if (!isMeant) return;
    if (this.balls === 0 && !this.isBetweenBalls) return this.restart();
    if (!this.isBallOnPlunger) return;
    this.#saveUntil ??= this.world.time + SAVE_SECONDS;
    this.onEvent?.("launch");
  }

  /** Call before each step. Extra balls are shot up the lane, each once it is clear. */
  update(): void {
    if (this.world.time >= (this.#pauseUntil ?? Infinity)) {
      this.#pauseUntil = undefined;
      if (this.balls > 0) this.#newBall();
    }
    if (this.#ballsToLaunch === 0) return;
    if (this.world.queryRect(FIELD + R, 0, PLUNGER.cx, 480, BALLS).length > 0) return;
    this.#ballsToLaunch--;
    this.#addBall(HARDEST);
    this.onEvent?.("launch");
  }

  #addBall(vy: number): void {
    this.world.addCircle({ cx: PLUNGER.cx, cy: PLUNGER.cy + R + 4, r: R, vy });
  }

  #newBall(): void {
    [this.multiplier, this.#saveUntil] = [1, undefined];
    [this.isTilted, this.#calmAt] = [false, 0];
    this.skillLane = this.balls % this.table.rollovers.length;
    this.lit = this.table.rollovers.map(() => false);
    this.#addBall(0);
  }

  #award(scoring: Scoring, part: number): void {
    const points = POINTS[scoring] * this.multiplier * this.world.stats().circles;
    this.score += points;
    this.skillLane = null;
    this.onEvent?.(scoring, { part, points });
  }

  #onHit({ b }: HitEvent): void {
    if (this.isTilted) return;
    const { slings, bumpers, targets } = this.table;
    if (slings.includes(b)) this.#award("sling", b);
    if (bumpers.includes(b)) this.#award("bumper", b);
    if (!targets.includes(b) || this.dropped.has(b)) return;
    this.dropped.add(b);
    this.world.set(b, { mask: 0 });
    this.#award("target", b);
    if (this.dropped.size < targets.length) return;
    this.#award("bank", b);
    if (this.world.stats().circles === 1) this.#ballsToLaunch = 2;
  }

  #raiseTargets(): void {
    for (const id of this.dropped) this.world.set(id, { mask: 1 });
    this.dropped.clear();
  }

  #onEnter({ sensor, circle }: SensorEvent): void {
    const { rollovers, orbit, drain, targets } = this.table;
    if (sensor === drain) return this.#drain(circle);
    if (this.isTilted) return;
    if (sensor === orbit && this.skillLane !== null) this.#award("loop", sensor);
    else if (sensor === orbit && this.world.get(circle).vy > 0) {
      this.#award("orbit", sensor);
      if (this.dropped.size === targets.length) this.#raiseTargets();
    }
    const lane = rollovers.indexOf(sensor);
    if (lane < 0) return;
    this.lit[lane] = true;
    this.#award(lane === this.skillLane ? "skill" : "rollover", sensor);
    if (this.lit.includes(false)) return;
    this.lit.fill(false);
    this.multiplier = Math.min(MAX_MULTIPLIER, this.multiplier + 1);
  }

  #drain(ball: number): void {
    this.world.remove(ball);
    const inPlay = this.world.stats().circles + this.#ballsToLaunch;
    if (inPlay <= 1 && this.dropped.size === this.table.targets.length) this.#raiseTargets();
    if (inPlay > 0) return;
    if (this.isSaveLit) {
      [this.#saveUntil, this.#ballsToLaunch] = [0, 1];
      return this.onEvent?.("saved");
    }
    this.balls--;
    this.skillLane = null;
    this.#pauseUntil = this.world.time + PAUSE_SECONDS;
    this.onEvent?.("lost");
  }
}
