/** Air hockey's rules. All their state is in the world, so a snapshot holds the whole game. */

import type { BlockedEvent, Vector, World } from "carom";
import { clamp } from "../common/maths.ts";

export const TICK = 1 / 60;
/** Half the table's width and length, the radius of its corners, and half a goal's width. */
export const [WIDTH, LENGTH, CORNER, GOAL] = [150, 250, 70, 52];
export const [PUCK_R, MALLET_R] = [13, 22];
export const WINNING_SCORE = 7;
const [PUCK_SPEED, MALLET_SPEED, SLIP_SPEED] = [900, 1100, 400];
const [COUNTDOWN_SECONDS, SERVE_SECONDS] = [3, 1.5];

/** Kept as the puck's `data`. Until `serveAt` the puck waits, and meets nothing. */
export interface Match {
  score: number[];
  serveAt: number;
}

/** Player 0 defends the bottom goal. */
export const endOf = (player: number): number => (player ? 1 : -1);

export class Hockey {
  readonly puck: number;
  readonly mallets: number[];

  /** Every copy is built in the same order, so ids are the same in all, and in their snapshots. */
  constructor(readonly world: World) {
    world.configure({ restitution: 0.9, damping: 0.25 });
    const data: Match = { score: [0, 0], serveAt: COUNTDOWN_SECONDS };
    this.puck = world.addCircle({ cx: 0, cy: -70, r: PUCK_R, mask: 0, data });
    // A thick point is a solid disc, where a fixed circle would be a ring.
    const mallet = { x: [0], y: [0], r: MALLET_R, restitution: 0.6 };
    this.mallets = [0, 1].map((player) =>
      world.addFixedPolygon({ ...mallet, cy: 200 * endOf(player) }),
    );
    for (const side of [-1, 1]) {
      const [x, y] = [side * WIDTH, LENGTH - CORNER];
      world.addSegment({ x1: x, y1: -y, x2: x, y2: y });
    }
    for (const player of [0, 1]) this.#buildEnd(player);
    world.on("blocked", (event) => this.#slipOut(event));
  }

  get match(): Match {
    return this.world.get(this.puck).data as Match;
  }

  /** Plays one tick. An input is where a player wants the mallet. */
  readonly play = (inputs: (Vector | undefined)[]): void => {
    const { world, puck } = this;
    inputs.forEach((input, player) => input && this.#steer(player, input));
    const { vx, vy, mask } = world.get(puck);
    // Unlike Math.hypot, a square root gives the same bits in every browser.
    const excess = Math.sqrt(vx * vx + vy * vy) / PUCK_SPEED;
    if (excess > 1) world.set(puck, { vx: vx / excess, vy: vy / excess });
    const { score, serveAt } = this.match;
    const isOver = score.includes(WINNING_SCORE);
    if (mask === 0 && world.time >= serveAt && !isOver) world.set(puck, { mask: 1 });
    world.step(TICK);
  };

  #buildEnd(player: number): void {
    const { world } = this;
    const end = endOf(player);
    for (const side of [-1, 1]) {
      const startAngle = (Math.PI / 2) * (end > 0 ? (1 - side) / 2 : (5 + side) / 2);
      const centre = { cx: side * (WIDTH - CORNER), cy: end * (LENGTH - CORNER) };
      world.addFixedCircle({
        ...centre,
        r: CORNER,
        startAngle,
        endAngle: startAngle + Math.PI / 2,
      });
    }
    const [mouth, back] = [end * LENGTH, end * (LENGTH + 4 * PUCK_R)];
    const x = [CORNER - WIDTH, -GOAL, -GOAL, GOAL, GOAL, WIDTH - CORNER];
    world.addFixedPolygon({ x, y: [mouth, mouth, back, back, mouth, mouth] });
    const y = end * (LENGTH + 2 * PUCK_R);
    const goal = world.addSegment({ x1: -GOAL, y1: y, x2: GOAL, y2: y, sensor: true });
    world.on("enter", () => this.#concede(player), { id: goal });
  }

  #steer(player: number, { x, y }: Vector): void {
    const [mallet, end] = [this.mallets[player], endOf(player)];
    const { cx, cy } = this.world.get(mallet);
    let across = clamp(Math.abs(x), 0, WIDTH - MALLET_R);
    let along = clamp(end * y, MALLET_R, LENGTH - MALLET_R);
    const [outX, outY] = [across - (WIDTH - CORNER), along - (LENGTH - CORNER)];
    const beyond = Math.sqrt(outX * outX + outY * outY) / (CORNER - MALLET_R);
    if (outX > 0 && outY > 0 && beyond > 1) {
      [across, along] = [across - outX + outX / beyond, along - outY + outY / beyond];
    }
    const to = { cx: Math.sign(x) * across, cy: end * along };
    const [dx, dy] = [to.cx - cx, to.cy - cy];
    this.world.moveTo(mallet, to, Math.max(TICK, Math.sqrt(dx * dx + dy * dy) / MALLET_SPEED));
  }

  /** A mallet waits rather than crush the puck, which is then sent off along what holds it. */
  #slipOut({ shape, circle }: BlockedEvent): void {
    const [mallet, puck] = [this.world.get(shape), this.world.get(circle)];
    const [x, y] = [mallet.cy - puck.cy, puck.cx - mallet.cx];
    const inwards = x * puck.cx + y * puck.cy > 0 ? -1 : 1;
    const scale = (inwards * SLIP_SPEED) / (PUCK_R + MALLET_R);
    this.world.set(circle, { vx: scale * x, vy: scale * y });
  }

  #concede(player: number): void {
    if (this.world.get(this.puck).mask === 0) return;
    const score = this.match.score.map((goals, scorer) => goals + Number(scorer !== player));
    const data: Match = { score, serveAt: this.world.time + SERVE_SECONDS };
    this.world.set(this.puck, { cx: 0, cy: 70 * endOf(player), vx: 0, vy: 0, mask: 0, data });
  }
}
