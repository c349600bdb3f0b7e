/** Two players and a late watcher, each with a world of its own, joined by a pretended network. */

import type { Vector, World } from "carom";
import { Hockey, type Match, TICK } from "./game.ts";
import { Peer } from "./rollback.ts";

/** A packet's delay varies by up to this share, so packets overtake each other. */
const JITTER = 0.25;
/** How many ticks' hashes are kept, for peers that confirm them later than the first. */
const HASHES_KEPT = 3600;

export interface Seat {
  game: Hockey;
  peer: Peer<Vector>;
  /** The match at the peer's last confirmed tick. Unlike the world's own, it is never taken back. */
  confirmed: Match;
}

export class Session {
  /** One way, in seconds. */
  delay = 0.1;
  /** The share of packets that never come. */
  loss = 0.1;
  readonly seats: Seat[] = [];
  /** Hashes of the same tick, compared from outside: the peers themselves never see another's. */
  readonly checks = { agreed: 0, differed: 0 };
  /** Each peer's hash at the latest tick that all have confirmed. */
  latest = { tick: 0, hashes: [] as string[] };
  readonly #hashes = new Map<number, string[]>();
  #inFlight: { dueAt: number; deliver: () => void }[] = [];
  #now = 0;

  /** `blank` is an empty world to make the others from. */
  constructor(
    readonly blank: World,
    readonly random = Math.random,
  ) {
    for (const player of [0, 1]) this.#seat(player);
  }

  /** The watcher starts from player 0's confirmed state. Gives the size of that snapshot. */
  joinLate(): number {
    const { peer } = this.seats[0];
    const snapshot = peer.confirmedSnapshot();
    const watcher = this.#seat(2, peer.confirmed);
    watcher.game.world.restore(snapshot);
    watcher.confirmed = watcher.game.match;
    return snapshot.length;
  }

  /** One tick of real time, with each player's input. */
  tick(inputs: Vector[]): void {
    this.#now += TICK;
    for (const { dueAt, deliver } of this.#inFlight) if (dueAt <= this.#now) deliver();
    this.#inFlight = this.#inFlight.filter(({ dueAt }) => dueAt > this.#now);
    for (const { peer } of this.seats) {
      peer.advance(inputs[peer.number]);
      for (const other of this.seats) if (other.peer !== peer) this.#send(peer, other.peer);
    }
  }

  dispose(): void {
    for (const { game } of this.seats) game.world.dispose();
  }

  #seat(number: number, firstTick = 0): Seat {
    const game = new Hockey(this.blank.clone());
    // The match after each tick that is not yet confirmed. A replay writes over a wrong guess.
    const matches = new Map<number, Match>();
    function play(inputs: (Vector | undefined)[]): void {
      game.play(inputs);
      matches.set(peer.tick - 1, game.match);
    }
    const peer: Peer<Vector> = new Peer(number, game.world, play, firstTick);
    const seat = { game, peer, confirmed: game.match };
    peer.onConfirm = (tick, hash) => {
      seat.confirmed = matches.get(tick)!;
      matches.delete(tick);
      this.#compare(number, tick, hash);
    };
    return (this.seats[number] = seat);
  }

  #compare(number: number, tick: number, hash: string): void {
    const hashes = this.#hashes.get(tick) ?? [];
    const other = hashes.find(Boolean);
    if (other) this.checks[hash === other ? "agreed" : "differed"]++;
    hashes[number] = hash;
    this.#hashes.set(tick, hashes).delete(tick - HASHES_KEPT);
    if (this.seats.every((_, seat) => hashes[seat])) this.latest = { tick, hashes };
  }

  #send(from: Peer<Vector>, to: Peer<Vector>): void {
    if (this.random() < this.loss) return;
    const packet = from.packetFor(to.number);
    const dueAt = this.#now + this.delay * (1 + JITTER * (2 * this.random() - 1));
    this.#inFlight.push({ dueAt, deliver: () => to.receive(packet) });
  }
}
