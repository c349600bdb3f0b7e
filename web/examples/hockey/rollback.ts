/** Rollback for two players, and any who watch. It knows nothing of the game or of the network. */

import type { World } from "carom";

/** A peer waits rather than guess at more ticks than this. */
const MAX_GUESSED_TICKS = 40;

export interface Packet<Input> {
  from: number;
  /** The sender's own inputs, from the tick `first` on. */
  first: number;
  inputs: Input[];
  /** How many of the receiver's inputs the sender has. */
  received: number;
}

/** Players are peers 0 and 1. A peer of any other number only watches. */
export class Peer<Input> {
  /** The next tick to play. */
  tick: number;
  rollbacks = 0;
  /** Whether the tick being played was played before, and so should make no sound. */
  isReplaying = false;
  /** Called with the state before each tick, once no input can change it. */
  onConfirm?: (tick: number, hash: string) => void;
  /** Each player's inputs by tick, as far as they are known. */
  readonly #inputs: Input[][];
  /** Each tick that may yet be replayed: the state before it, and the inputs it was played with. */
  readonly #history: { snapshot: Uint8Array; hash: string; inputs: (Input | undefined)[] }[] = [];
  /** How many of our inputs each other peer has. */
  readonly #delivered = new Map<number, number>();

  /** `play` advances the world by one tick, and may depend on nothing but the world and inputs. */
  constructor(
    readonly number: number,
    readonly world: World,
    readonly play: (inputs: (Input | undefined)[]) => void,
    firstTick = 0,
  ) {
    this.tick = firstTick;
    this.#inputs = [0, 1].map(() => new Array<Input>(firstTick));
  }

  /** The state before this tick depends on no guess. */
  get confirmed(): number {
    return this.tick - this.#history.length;
  }

  /** The state before the tick `confirmed`, for one who joins late. */
  confirmedSnapshot(): Uint8Array {
    return this.#history[0]?.snapshot ?? this.world.snapshot();
  }

  /** Repeats every input that has not been acknowledged, so a lost packet needs no other care. */
  packetFor(to: number): Packet<Input> {
    const own = this.#inputs[this.number] ?? [];
    const first = this.#delivered.get(to) ?? own.length;
    const received = this.#inputs[to]?.length ?? 0;
    return { from: this.number, first, inputs: own.slice(first), received };
  }

  /** Packets may come late, twice or out of order. */
  receive({ from, first, inputs, received }: Packet<Input>): void {
    this.#delivered.set(from, Math.max(received, this.#delivered.get(from) ?? 0));
    const known = this.#inputs[from];
    if (known && first <= known.length) known.push(...inputs.slice(known.length - first));
  }

  /** Mends any wrong guess, and plays the next tick at once with this peer's own input. */
  advance(input?: Input): void {
    this.#rollBack();
    const known = Math.min(...this.#inputs.map(({ length }) => length));
    while (this.#history.length > 0 && this.confirmed < known) {
      this.onConfirm?.(this.confirmed, this.#history[0].hash);
      this.#history.shift();
    }
    if (this.#history.length >= MAX_GUESSED_TICKS) return;
    this.#inputs[this.number]?.push(input!);
    // One who has joined late, and is behind the players, catches up.
    do this.#playTick();
    while (this.tick < known);
  }

  /** The guess for an input that has not come is the last that did. */
  #inputsAt(tick: number): (Input | undefined)[] {
    return this.#inputs.map((inputs) => inputs[tick] ?? inputs.at(-1));
  }

  #playTick(): void {
    const inputs = this.#inputsAt(this.tick++);
    this.#history.push({ snapshot: this.world.snapshot(), hash: this.world.hash(), inputs });
    this.play(inputs);
  }

  #rollBack(): void {
    const { confirmed, tick: present } = this;
    const firstWrong = this.#history.findIndex(
      ({ inputs }, i) => JSON.stringify(inputs) !== JSON.stringify(this.#inputsAt(confirmed + i)),
    );
    if (firstWrong < 0) return;
    this.world.restore(this.#history.splice(firstWrong)[0].snapshot);
    this.rollbacks++;
    this.isReplaying = true;
    for (this.tick = confirmed + firstWrong; this.tick < present;) this.#playTick();
    this.isReplaying = false;
  }
}
