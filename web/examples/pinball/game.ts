/** Pinball's rules. `moveTo` drives the flippers and the plunger. */

import type { HitEvent, SensorEvent, World } from "carom";
import { secondsFor } from "../common/maths.ts";
import { buildTable, FIELD, FLIPPER, PLUNGER, R, settings, type Table } from "./table.ts";

const POINTS = { sling: 10, bumper: 100, rollover: 250, target: 500, orbit: 1500, bank: 5000 };
const MAX_MULTIPLIER = 5;
/** In radians a second. */
const [FLIP_RATE, FALL_RATE] = [19, 12];
const PULL_SECONDS = 1;
/** The plunger's speed, let go at once and from a full pull. */
const [SOFTEST, HARDEST] = [1010, 1350];
/** A ball that is lost this soon after its launch is given back, once. */
const SAVE_SECONDS = 10;

const BALLS = { kind: "circle" } as const;

export type Scoring = keyof typeof POINTS;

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
  /** For the page to show and sound. `part` is the id of what scored. */
  onEvent?: (event: Scoring | "flip" | "launch" | "saved" | "lost", part?: number) => void;
  #ballsToLaunch = 0;
  #saveUntil: number | undefined;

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

  get isSaveLit(): boolean {
    return this.world.time < (this.#saveUntil ?? 0);
  }

  restart(): void {
    for (const { id } of this.world.circles()) this.world.remove(id);
    [this.score, this.balls, this.#ballsToLaunch] = [0, 3, 0];
    this.#raiseTargets();
    this.#newBall();
  }

  /** `side` is 0 for left and 1 for right. A flip also shifts the lit lanes that way. */
  flip(side: number, isUp: boolean): void {
    const flipper = this.table.flippers[side];
    const angle = (side ? -1 : 1) * (isUp ? FLIPPER.up : FLIPPER.down);
    const way = angle - this.world.get(flipper).angle;
    this.world.moveTo(flipper, { angle }, secondsFor(way, isUp ? FLIP_RATE : FALL_RATE));
    if (!isUp) return;
    this.lit = this.lit.map((_, i, lit) => lit.at((i + (side ? -1 : 1)) % lit.length)!);
    this.onEvent?.("flip");
  }

  pullPlunger(): void {
    this.world.moveTo(this.table.plunger, { cy: PLUNGER.cy - PLUNGER.travel }, PULL_SECONDS);
  }

  releasePlunger(): void {
    const { cy } = this.world.get(this.table.plunger);
    const pull = (PLUNGER.cy - cy) / PLUNGER.travel;
    const speed = SOFTEST + (HARDEST - SOFTEST) * pull ** 2;
    this.world.moveTo(this.table.plunger, { cy: PLUNGER.cy }, secondsFor(PLUNGER.cy - cy, speed));
    if (pull === 0 || !this.isBallOnPlunger) return;
    this.#saveUntil ??= this.world.time + SAVE_SECONDS;
    this.onEvent?.("launch");
  }

  /** Call before each step. Extra balls are shot up the lane, each once it is clear. */
  update(): void {
    if (this.#ballsToLaunch === 0) return;
    if (this.world.queryRect(FIELD + R, 0, PLUNGER.cx, 480, BALLS).length > 0) return;
    this.#ballsToLaunch--;
    this.#addBall(HARDEST);
    this.onEvent?.("launch");
  }

  #addBall(vy: number): void {
    this.world.addCircle({ cx: PLUNGER.cx, cy: PLUNGER.cy + 2 * R, r: R, vy });
  }

  #newBall(): void {
    [this.multiplier, this.#saveUntil] = [1, undefined];
    this.lit = this.table.rollovers.map(() => false);
    this.#addBall(0);
  }

  #award(scoring: Scoring, part: number): void {
    this.score += POINTS[scoring] * this.multiplier * this.world.stats().circles;
    this.onEvent?.(scoring, part);
  }

  #onHit({ b }: HitEvent): void {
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
    if (sensor === orbit && this.world.get(circle).vy > 0) {
      this.#award("orbit", sensor);
      if (this.dropped.size === targets.length) this.#raiseTargets();
    }
    if (!rollovers.includes(sensor)) return;
    this.lit[rollovers.indexOf(sensor)] = true;
    this.#award("rollover", sensor);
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
    if (--this.balls > 0) this.#newBall();
    this.onEvent?.("lost");
  }
}
