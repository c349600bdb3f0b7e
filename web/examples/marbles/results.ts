/** The list of places and the podium. A name is only ever set as text, since it may be anything. */

import type { Marble } from "./race.ts";

const list = document.querySelector("ol")!;
const podium = document.querySelector<HTMLElement>("#podium")!;
const leader = document.querySelector<HTMLElement>("#leader")!;

export function clearResults(count: number): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-time]")) {
    delete element.dataset.time;
  }
  const template = document.querySelector("template")!.content;
  list.replaceChildren(...Array.from({ length: count }, () => template.cloneNode(true)));
}

export function showResults(places: Marble[], hasBegun: boolean): void {
  places.forEach((marble, place) => fill(list.children[place] as HTMLElement, marble));
  const isWon = places[0]?.time !== undefined;
  leader.hidden = isWon || !hasBegun;
  if (!leader.hidden) fill(leader, places[0]);
  podium.hidden = !isWon;
  podium.querySelectorAll<HTMLElement>(".step").forEach((step, place) => {
    step.hidden = places[place]?.time === undefined;
    if (!step.hidden) fill(step, places[place]);
  });
}

/** Writes only a change, as a hundred rows would otherwise be laid out anew in every frame. */
function fill(element: HTMLElement, { name, color, time }: Marble): void {
  const label = element.querySelector("bdi")!;
  const seconds = time === undefined ? "" : `${time.toFixed(2)} s`;
  if (label.textContent === name && element.dataset.time === seconds) return;
  label.textContent = label.title = name;
  element.dataset.time = seconds;
  element.style.setProperty("--marble", color);
}
