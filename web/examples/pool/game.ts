/** One game: it joins the rules to the world, and knows nothing of a page. */

import type { Vector, World } from "carom";
import { clamp } from "../common/maths.ts";
import { hasBallInHand, judge, opening, type Player, type State } from "./rules.ts";
import { isAtRest, play, type Shot } from "./shot.ts";
import * as Table from "./table.ts";

const { CUE_BALL, EIGHT, LENGTH, R, SPOT, WIDTH } = Table;

export class EightBall {
  state: State = opening(0);
  #rolling: ReturnType<typeof play> | null = null;

  constructor(
    readonly world: World,
    readonly random: () => number,
  ) {
    this.rack(0);
  }

  get phase(): "aiming" | "rolling" | "over" {
    return this.#rolling ? "rolling" : this.state.winner === null ? "aiming" : "over";
  }

  rack(breaker: Player): void {
    this.#rolling?.stop();
    this.#rolling = null;
    this.state = opening(breaker);
    Table.rack(this.world, this.random);
  }

  /** Moves a ball in hand as near as the cushions and the break line allow, but onto no other. */
  place({ x, y }: Vector): void {
    if (this.phase !== "aiming" || !hasBallInHand(this.state)) return;
    const { id } = Table.cueBallOf(this.world)!;
    const [end, side] = [LENGTH - 1.01 * R, WIDTH - 1.01 * R];
    const to = { x: clamp(x, -end, this.state.isBreak ? -SPOT : end), y: clamp(y, -side, side) };
    if (Table.isFree(this.world, to, id)) this.world.set(id, { cx: to.x, cy: to.y });
  }

  shoot(shot: Shot): void {
    if (this.phase === "aiming") this.#rolling = play(this.world, shot);
  }

  /** Judges the shot once the balls have stopped. Gives whether it did. */
  settle(): boolean {
    const { world } = this;
    if (!this.#rolling || !isAtRest(world)) return false;
    const { outcome, stop } = this.#rolling;
    stop();
    this.#rolling = null;
    this.state = judge(this.state, outcome);
    for (const { id } of world.circles()) world.set(id, { spin: 0 });
    if (this.state.winner !== null) return true;
    if (outcome.potted.includes(EIGHT)) Table.respot(world, EIGHT, SPOT);
    if (outcome.potted.includes(CUE_BALL)) Table.respot(world, CUE_BALL, -SPOT);
    return true;
  }
}
