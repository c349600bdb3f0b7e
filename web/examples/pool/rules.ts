/** The rules of eight-ball, with no pockets called. They know balls only by their numbers. */

import { CUE_BALL, EIGHT } from "./table.ts";

export type Player = 0 | 1;
export type Group = "solids" | "stripes";
export type Foul = "scratch" | "no ball hit" | "wrong ball" | "no cushion";

export interface Outcome {
  /** The first ball that the cue ball touched. */
  first: number | null;
  /** In the order that they dropped. */
  potted: number[];
  /** Whether any ball met a cushion after that touch. */
  reachedCushion: boolean;
}

export interface State {
  turn: Player;
  /** The balls on the table, without the cue ball. */
  left: number[];
  /** Each player's, or null while the table is open. */
  groups: [Group, Group] | null;
  isBreak: boolean;
  /** The last shot's. */
  foul: Foul | null;
  winner: Player | null;
}

export const other = (player: Player): Player => (player ? 0 : 1);

const groupOf = (number: number): Group | null =>
  number === CUE_BALL || number === EIGHT ? null : number < EIGHT ? "solids" : "stripes";

export const hasBallInHand = ({ isBreak, foul, winner }: State): boolean =>
  winner === null && (isBreak || foul !== null);

export function opening(turn: Player): State {
  const left = Array.from({ length: 15 }, (_, i) => i + 1);
  return { turn, left, groups: null, isBreak: true, foul: null, winner: null };
}

/** The balls that a player may hit first. */
export function targets({ left, groups, turn }: State, player = turn): number[] {
  const own = left.filter((ball) => (groups ? groupOf(ball) === groups[player] : ball !== EIGHT));
  return own.length > 0 ? own : [EIGHT];
}

function foulOf(state: State, { first, potted, reachedCushion }: Outcome): Foul | null {
  if (potted.includes(CUE_BALL)) return "scratch";
  if (first === null) return "no ball hit";
  if (!state.isBreak && !targets(state).includes(first)) return "wrong ball";
  return reachedCushion || potted.length > 0 ? null : "no cushion";
}

/** The state after a shot. An 8 that drops on the break stays in `left`, to be put back. */
export function judge(state: State, outcome: Outcome): State {
  const { turn, isBreak } = state;
  const { potted } = outcome;
  const foul = foulOf(state, outcome);
  const left = state.left.filter((ball) => !potted.includes(ball) || (isBreak && ball === EIGHT));
  const next = { ...state, left, foul, isBreak: false };
  if (!left.includes(EIGHT)) {
    return { ...next, winner: !foul && targets(state).includes(EIGHT) ? turn : other(turn) };
  }
  if (foul) return { ...next, turn: other(turn) };

  if (!state.groups && !isBreak && potted.length > 0) {
    const isFirstOnSolids = (groupOf(potted[0]) === "solids") === (turn === 0);
    next.groups = isFirstOnSolids ? ["solids", "stripes"] : ["stripes", "solids"];
  }
  const goesOn = potted.some((ball) => !next.groups || groupOf(ball) === next.groups[turn]);
  return { ...next, turn: goesOn ? turn : other(turn) };
}
