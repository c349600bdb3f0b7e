/** The marble race's page: the countdown, the camera, and what is seen and heard of a hit. */

import { createWorld, type HitEvent } from "carom";
import type { FixedShape, Frame, View } from "carom/canvas";
import { clamp } from "../common/maths.ts";
import { show } from "../common/page.ts";
import { beep, note, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { mountGame } from "../common/view.ts";
import { SIDE } from "./course.ts";
import { readEntry, renewSeed, watchEntry } from "./entry.ts";
import { drawMarble, drawProgress, drawTags } from "./field.ts";
import { Race } from "./race.ts";
import { clearResults, showResults } from "./results.ts";
import { backdropOf, drawMachine, neonAt, REACH } from "./scenery.ts";

/** The share of its lag that the camera makes up in a second. */
const CAMERA_RATE = 4;
const COUNTDOWN_SECONDS = 3;
/** A hit makes sparks if it changes a marble's speed by this much, at most so often in seconds. */
const SPARK = { speed: 150, gap: 0.05 };

const canvas = document.querySelector("canvas")!;
const speed = document.querySelector("select")!;
const blank = await createWorld();
let race = new Race(blank.clone(), [], "");
const drawBackdrop = backdropOf(race.world, race.course);
let view: View | undefined;
let [cameraY, finishers, sparkedAt] = [0, 0, 0];
/** While the countdown runs: when it began, by the page's clock, and the number that it shows. */
let countdown: { since: number; count?: number } | undefined;

function lineUp({ names, seed }: { names: string[]; seed: string }): void {
  view?.destroy();
  race.world.dispose();
  race = new Race(blank.clone(), names, seed);
  const { world, steward } = race;
  [cameraY, finishers, sparkedAt, countdown] = [0, 0, 0, undefined];
  world.on("hit", showHit);
  steward.onJog = (x, y) => burst(x, y, 40, "#fff");
  view = mountGame(canvas, world, {
    speed: Number(speed.value),
    beforeStep(dt): void {
      steward.attend(dt);
      followLeader(dt);
    },
    beforeDraw: drawBackdrop,
    drawFixed(context, { id, spin, surfaceSpeed }): void {
      if (spin || surfaceSpeed) drawMachine(context, world.get(id) as FixedShape, world.time);
    },
    drawCircle: drawMarble,
    afterDraw: showRace,
  });
  view.pause();
  followLeader(0);
  clearResults(names.length);
  for (const id of ["banner", "count"]) show(id, "");
  Object.assign(globalThis, { world, race, view }); // for the console
}

function start(): void {
  const entry = readEntry();
  if (!entry) return;
  lineUp(entry);
  countdown = { since: performance.now() };
  canvas.scrollIntoView({ block: "nearest" });
}

function countDown(): void {
  if (!countdown) return;
  const gone = Math.floor((performance.now() - countdown.since) / 1000);
  const count = Math.max(0, COUNTDOWN_SECONDS - gone);
  if (count === countdown.count) return;
  countdown.count = count;
  show("count", count || "Go!");
  beep(note(count ? 5 : 10), { seconds: 0.3 });
  if (count > 0) return;
  countdown = undefined;
  view!.play();
}

/** Once the winner is home, the leader is the first of those that still run. */
function followLeader(dt: number): void {
  const { world, course } = race;
  const leader = race.places().find(({ time }) => time === undefined);
  const goal = leader ? world.get(leader.id).cy + 50 : course.floor;
  cameraY += (goal - cameraY) * (1 - Math.exp(-CAMERA_RATE * dt));
  const y = clamp(cameraY, course.floor + REACH.y - 8, 0);
  view!.options.bounds = { x1: -REACH.x, y1: y - REACH.y, x2: REACH.x, y2: y + REACH.y };
}

function showHit({ a, b, x, y, impulse, time }: HitEvent): void {
  if (time < sparkedAt + SPARK.gap * Number(speed.value) || Math.abs(y - cameraY) > REACH.y) return;
  const jolt = impulse / race.world.get(a, "circle").m;
  if (jolt < SPARK.speed) return;
  sparkedAt = time;
  const struck = race.world.get(b);
  const isBumper = struck.kind !== "circle" && struck.kick > 0;
  if (isBumper) burst(struck.cx, struck.cy, 52, "#ff9cc6");
  else burst(x, y, 22, neonAt(y));
  beep(note(isBumper ? 5 : 8 + (a % 7)), { gain: Math.min(0.1, jolt / 8000), seconds: 0.08 });
}

function showRace(context: CanvasRenderingContext2D, frame: Frame): void {
  const { world, course } = race;
  const places = race.places();
  drawSparks(context);
  drawProgress(context, frame, race, places);
  drawTags(context, frame, race, places);
  showResults(places, world.time > 0);
  countDown();
  if (world.time > 0.7) show("count", "");
  for (; places[finishers]?.time !== undefined; finishers++) {
    const { id, name, color } = places[finishers];
    burst(world.get(id).cx, course.line, 50, color);
    if (finishers > 0) continue;
    for (let x = -SIDE; x <= SIDE; x += 50)
      burst(x, course.line + 60 * Math.random(), 70, neonAt(9 * x));
    show("banner", `${name} wins`);
    tune(5, 7, 8, 10);
  }
}

function preview(): void {
  const entry = readEntry();
  if (entry) lineUp(entry);
}

watchEntry(preview);
speed.addEventListener("change", () => (view!.options.speed = Number(speed.value)));
document.querySelector("#start")!.addEventListener("click", () => {
  renewSeed(race.world.time > 0);
  start();
});
document.querySelector("#replay")!.addEventListener("click", start);
// A kept list may be one that allows no race. The course is then shown empty.
lineUp(readEntry() ?? { names: [], seed: "" });
