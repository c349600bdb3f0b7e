/** Breakout's rules: the paddle is a fixed shape that sweeps, and the floor is a sensor. */

import type { FixedPolygonFields, HitEvent, World } from "carom";
import { clamp } from "../common/maths.ts";
import { BRICK, type Brick, bricksOf } from "./levels.ts";

export const [RIGHT, TOP, R] = [200, 260, 6];
const PADDLE = { halfWidth: 40, y: -225, rise: 10 };
const BRICK_SHAPE = {
  x: [-1, 1, 1, -1].map((side) => side * BRICK.halfWidth),
  y: [-1, -1, 1, 1].map((side) => side * BRICK.halfHeight),
  isClosed: true,
};
/** The ball's speed: at first, for each level cleared, and for each return since the serve. */
const PACE = { first: 300, level: 35, rally: 6, most: 720 };
const BULLET_FACTOR = 60;
/** The ball's path is never flatter than this, in radians, or a rally could last for ever. */
const FLATTEST = 0.3;

/** An arch, so that where the ball lands on it decides where the ball goes. */
function paddleShape(): FixedPolygonFields {
  const across = Array.from({ length: 16 }, (_, i) => i / 7.5 - 1);
  const x = [...across, 1, -1].map((u) => u * PADDLE.halfWidth);
  const y = [...across.map((u) => PADDLE.rise * (1 - u * u)), -5, -5];
  return { x, y, cy: PADDLE.y, isClosed: true };
}

export class Breakout {
  score = 0;
  lives = 0;
  level = 0;
  /** Where the player wants the paddle. */
  target = 0;
  /** The standing bricks, by id. */
  readonly bricks = new Map<number, Brick>();
  readonly paddle: number;
  readonly floor: number;
  /** For the page to show and sound. */
  onEvent?: (event: "brick" | "paddle" | "wall" | "level" | "lost", hit?: HitEvent) => void;
  #returns = 0;
  #speedFactor = 1;

  constructor(readonly world: World) {
    world.addFixedPolygon({ x: [-RIGHT, -RIGHT, RIGHT, RIGHT], y: [-2 * TOP, TOP, TOP, -2 * TOP] });
    this.floor = world.addSegment({ x1: -RIGHT, y1: -TOP, x2: RIGHT, y2: -TOP, sensor: true });
    this.paddle = world.addFixedPolygon(paddleShape());
    world.on("hit", (hit) => this.#onHit(hit));
    world.on("enter", ({ circle }) => this.#lose(circle), { id: this.floor });
    this.restart();
  }

  /** Where the ball waits to be served, if it does. */
  get waitingBall(): { cx: number; cy: number } | null {
    if (this.lives === 0 || this.world.stats().circles > 0) return null;
    return { cx: this.world.get(this.paddle).cx, cy: PADDLE.y + PADDLE.rise + R + 1 };
  }

  restart(): void {
    [this.score, this.lives] = [0, 3];
    this.#startLevel(1);
  }

  serve(): void {
    const place = this.waitingBall;
    if (!place) return;
    this.#returns = 0;
    this.#keepPace(this.world.addCircle({ ...place, r: R, vx: 1, vy: 3 }));
  }

  setBulletMode(isOn: boolean): void {
    this.#speedFactor = isOn ? BULLET_FACTOR : 1;
    this.world.set(this.floor, { sensor: !isOn });
    for (const { id } of this.world.circles()) this.#keepPace(id);
  }

  /** The paddle sweeps to its place, so it cannot jump over the ball. */
  beforeStep(dt: number): void {
    this.target = clamp(this.target, PADDLE.halfWidth - RIGHT, RIGHT - PADDLE.halfWidth);
    this.world.moveTo(this.paddle, { cx: this.target }, dt);
  }

  #startLevel(level: number): void {
    this.level = level;
    for (const { id } of this.world.circles()) this.world.remove(id);
    for (const id of this.bricks.keys()) this.world.remove(id);
    this.bricks.clear();
    for (const brick of bricksOf(level)) {
      const { cx, cy } = brick;
      this.bricks.set(this.world.addFixedPolygon({ ...BRICK_SHAPE, cx, cy }), brick);
    }
  }

  /** A moving paddle really does speed the ball up or slow it down; an arcade game undoes that. */
  #keepPace(ball: number): void {
    const { vx, vy } = this.world.get(ball);
    const pace = PACE.first + PACE.level * (this.level - 1) + PACE.rally * this.#returns;
    const speed = Math.min(pace, PACE.most) * this.#speedFactor;
    const slope = Math.max(FLATTEST, Math.atan2(Math.abs(vy), Math.abs(vx)));
    this.world.set(ball, {
      vx: (vx < 0 ? -speed : speed) * Math.cos(slope),
      vy: (vy < 0 ? -speed : speed) * Math.sin(slope),
    });
  }

  #onHit(hit: HitEvent): void {
    const { a, b, ny } = hit;
    if (b === this.paddle && ny > 0.5) this.#returns++;
    this.#keepPace(a);
    if (this.world.get(b).kind === "circle") this.#keepPace(b);
    const brick = this.bricks.get(b);
    this.onEvent?.(brick ? "brick" : b === this.paddle ? "paddle" : "wall", hit);
    if (brick && --brick.hitsLeft === 0) this.#break(b, brick);
  }

  /** Once a brick is removed, its later hits in the same step are dropped: none scores twice. */
  #break(id: number, { cx, cy, points, holdsBall }: Brick): void {
    this.score += points;
    this.bricks.delete(id);
    this.world.remove(id);
    if (holdsBall) this.#keepPace(this.world.addCircle({ cx, cy, r: R, vx: -cx, vy: 200 }));
    if (this.bricks.size > 0) return;
    this.lives++;
    this.#startLevel(this.level + 1);
    this.onEvent?.("level");
  }

  #lose(ball: number): void {
    this.world.remove(ball);
    if (this.world.stats().circles > 0) return;
    this.lives--;
    this.onEvent?.("lost");
  }
}
