/** The page around the table: whose turn it is, what each has left, and the state of the controls. */

import { show } from "../common/page.ts";
import { colorOf } from "./balls.ts";
import type { EightBall } from "./game.ts";
import { other, type Player, type State, targets } from "./rules.ts";
import { MAX_TIP, type Shot } from "./shot.ts";
import { ballsOf, EIGHT } from "./table.ts";

const element = <Kind extends HTMLElement>(id: string): Kind => document.querySelector(`#${id}`)!;

function news(state: State, names: string[]): string {
  const { turn, foul, winner, isBreak, groups } = state;
  const says = (player: Player, verb: string): string =>
    `${names[player]} ${verb}${names[player] === "You" ? "" : "s"}`;
  if (winner === turn) return `${says(winner, "win")}!`;
  if (winner !== null) {
    return `${says(winner, "win")}: the 8 dropped ${foul ? "on a foul" : "too soon"}`;
  }
  if (foul) return `Foul: ${foul}. Ball in hand`;
  if (isBreak) return says(turn, "break");
  if (!groups) return `${says(turn, "shoot")}. The table is open`;
  return `${says(turn, "shoot")} at ${targets(state).includes(EIGHT) ? "the 8" : groups[turn]}`;
}

function showBalls(list: HTMLElement, numbers: number[]): void {
  if (list.dataset.numbers === String(numbers)) return;
  list.dataset.numbers = String(numbers);
  list.replaceChildren(
    ...numbers.map((number) => {
      const item = document.createElement("li");
      Object.assign(item, { textContent: number, className: number > EIGHT ? "stripe" : "" });
      item.style.setProperty("--color", colorOf(number));
      return item;
    }),
  );
}

export function showPanel(game: EightBall, shot: Shot, names: string[], canPlay: boolean): void {
  const { state, phase } = game;
  const onTable = ballsOf(game.world).map(({ number }) => number);
  for (const player of [state.turn, other(state.turn)]) {
    show(`name${player}`, names[player]);
    element(`player${player}`).classList.toggle("active", player === (state.winner ?? state.turn));
    const own = state.groups ? targets(state, player) : [];
    showBalls(
      element(`balls${player}`),
      own.filter((number) => onTable.includes(number)),
    );
  }
  if (phase !== "rolling") show("news", news(state, names));
  show("banner", phase === "over" ? news(state, names) : "");
  show("shoot", phase === "over" ? "Again" : "Shoot");

  element<HTMLButtonElement>("shoot").disabled = !canPlay && phase !== "over";
  const power = element<HTMLInputElement>("power");
  Object.assign(power, { disabled: !canPlay, value: Math.round(100 * shot.power) });
  element("tip").style.setProperty("--right", String(shot.right / MAX_TIP));
  element("tip").style.setProperty("--up", String(shot.up / MAX_TIP));
}
