/** The marble race's page: the names, the camera and the list of places. */

import { createWorld } from "carom";
import { type Frame, mount, type View } from "carom/canvas";
import { clamp } from "../common/maths.ts";
import { show, themed } from "../common/page.ts";
import { tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { R, SIDE } from "./course.ts";
import { type Marble, Race, readNames } from "./race.ts";

/** Half the height that the camera shows, and the share of its lag that it makes up in a second. */
const CAMERA = { reach: 290, rate: 4 };

const canvas = document.querySelector("canvas")!;
const names = document.querySelector("textarea")!;
const seed = document.querySelector<HTMLInputElement>("#seed")!;
const speed = document.querySelector("select")!;
const list = document.querySelector("ol")!;
const blank = await createWorld();
let race: Race | undefined;
let view: View | undefined;
let cameraY = 0;
let winner: Marble | undefined;

/** Puts the marbles on the grid. Gives whether the names allow a race. */
function lineUp(): boolean {
  let entrants;
  try {
    entrants = readNames(names.value);
  } catch (error) {
    show("problem", (error as Error).message);
    return false;
  }
  show("problem", "");
  show("banner", "");
  view?.destroy();
  race?.world.dispose();
  race = new Race(blank.clone(), entrants, seed.value.trim());
  [cameraY, winner] = [0, undefined];
  view = mount(canvas, race.world, {
    speed: Number(speed.value),
    beforeStep(dt): void {
      race!.steward.attend(dt);
      followLeader(dt);
    },
    beforeDraw: drawFinish,
    afterDraw: showPlaces,
  });
  view.pause();
  followLeader(0);
  list.replaceChildren(...entrants.map(() => document.createElement("li")));
  Object.assign(globalThis, { world: race.world, race, view }); // for the console
  return true;
}

function start(): void {
  if (!lineUp()) return;
  view!.play();
  canvas.scrollIntoView({ block: "nearest" });
}

/** Once the winner is home, the leader is the first of those that still run. */
function followLeader(dt: number): void {
  const { world, course } = race!;
  const leader = race!.places().find(({ time }) => time === undefined);
  const goal = leader ? world.get(leader.id).cy + 50 : course.floor;
  cameraY += (goal - cameraY) * (1 - Math.exp(-CAMERA.rate * dt));
  const y = clamp(cameraY, course.floor + CAMERA.reach - 8, 0);
  view!.options.bounds = {
    x1: -SIDE - 8,
    y1: y - CAMERA.reach,
    x2: SIDE + 8,
    y2: y + CAMERA.reach,
  };
}

function drawFinish(context: CanvasRenderingContext2D): void {
  context.fillStyle = themed("soft");
  for (let i = 0; i < SIDE / 5; i++) {
    context.fillRect(10 * i - SIDE, race!.course.line - 10 * (i % 2), 10, 10);
  }
}

function showPlaces(context: CanvasRenderingContext2D, { write, pixel }: Frame): void {
  const places = race!.places();
  const { id, cx, cy } = race!.world.arrays();
  context.font = "600 12px system-ui, sans-serif";
  Object.assign(context, { textAlign: "center", fillStyle: themed("ink") });
  places.forEach((marble, place) => {
    const { name, color, time } = marble;
    const index = id.indexOf(marble.id);
    // On the grid they stand close, so their names take turns over as many lines as that needs.
    const line = view!.paused ? index % Math.ceil(2.5 * pixel) : 0;
    if (time === undefined) write(name, cx[index], cy[index] + R + (4 + 14 * line) * pixel);
    // As text, never as markup: a name may be anything.
    const row = list.children[place] as HTMLElement;
    if (row.textContent !== name) row.textContent = name;
    row.style.setProperty("--marble", color);
    row.dataset.time = time === undefined ? "" : `${time.toFixed(2)} s`;
  });
  drawSparks(context);
  if (winner || places[0].time === undefined) return;
  winner = places[0];
  show("banner", `${winner.name} wins`);
  burst(0, race!.course.line, SIDE, winner.color);
  tune(5, 7, 8, 10);
}

const newSeed = (): void => void (seed.value = String(Math.floor(1e6 * Math.random())));

for (const field of [names, seed]) field.addEventListener("input", lineUp);
speed.addEventListener("change", () => (view!.options.speed = Number(speed.value)));
document.querySelector("#start")!.addEventListener("click", () => {
  // The same seed would only give the same race again, which is what Replay is for.
  if (race!.world.time > 0) newSeed();
  start();
});
document.querySelector("#replay")!.addEventListener("click", start);
newSeed();
lineUp();
