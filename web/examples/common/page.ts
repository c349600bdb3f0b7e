/** The page around a game: its text, its colours and its best score. */

import { tolerate } from "./storage.ts";

const rootStyle = getComputedStyle(document.documentElement);

/** Writes only a change, so that a screen reader does not repeat a status in every frame. */
export function show(id: string, value: string | number): void {
  const element = document.getElementById(id)!;
  const text = typeof value === "number" ? value.toLocaleString("en") : value;
  if (element.textContent === text) return;
  element.textContent = text;
  element.style.setProperty("--letters", String(text.length)); // for games.css to fit it by
}

/** A colour of games.css, as it is in the present scheme, light or dark. */
export function themed(name: "ink" | "soft" | "line" | "card" | "well" | "accent"): string {
  return rootStyle.getPropertyValue(`--${name}`);
}

/** Shows a game's best score, which outlasts the page. Gives a function to offer it a new one. */
export function keepBest(game: string, better = Math.max): (score: number) => void {
  const key = `carom-best-${game}`;
  const stored = (): number => tolerate(() => Number(localStorage.getItem(key))) || 0;
  let best = stored();
  show("best", best || "–");
  return (score) => {
    if (score === 0 || (best && better(best, score) === best)) return;
    best = better(score, stored() || score); // another tab may have done better
    show("best", best);
    tolerate(() => localStorage.setItem(key, String(best)));
  };
}
