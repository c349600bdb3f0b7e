/** The form: the names and the seed, which outlast a reload. */

import { show } from "../common/page.ts";
import { tolerate } from "../common/storage.ts";
import { readNames, tellApart } from "./names.ts";

const [NAMES_KEY, SEED_KEY] = ["carom-marbles-names", "carom-marbles-seed"];

const names = document.querySelector("textarea")!;
const seed = document.querySelector<HTMLInputElement>("#seed")!;
let isSeedTyped = false;

/** Gives nothing, and says why, if the names allow no race. */
export function readEntry(): { names: string[]; seed: string } | undefined {
  try {
    const entrants = tellApart(readNames(names.value));
    show("problem", "");
    show("entrants", `${entrants.length} marbles`);
    return { names: entrants, seed: seed.value.trim() };
  } catch (error) {
    show("problem", (error as Error).message);
    return undefined;
  }
}

/** A seed that was typed stays. One that was drawn gives way once it has been raced. */
export function renewSeed(isRaced: boolean): void {
  if (!isSeedTyped && (isRaced || !seed.value.trim())) drawSeed();
}

export function watchEntry(onChange: () => void): void {
  function change(): void {
    tolerate(() => {
      localStorage.setItem(NAMES_KEY, names.value);
      localStorage.setItem(SEED_KEY, isSeedTyped ? seed.value : "");
    });
    onChange();
  }
  names.addEventListener("input", change);
  seed.addEventListener("input", () => {
    isSeedTyped = seed.value.trim() !== "";
    change();
  });
  document.querySelector("#shuffle")!.addEventListener("click", () => {
    drawSeed();
    change();
  });
  tolerate(() => {
    names.value = localStorage.getItem(NAMES_KEY) || names.value;
    seed.value = localStorage.getItem(SEED_KEY) ?? "";
  });
  isSeedTyped = seed.value !== "";
  renewSeed(false);
}

function drawSeed(): void {
  seed.value = String(Math.floor(1e6 * Math.random()));
  isSeedTyped = false;
}
