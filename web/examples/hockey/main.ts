/** Air hockey's page: its controls, its three pictures and the network's sliders. */

import { createWorld, type Vector } from "carom";
import { mount, type View } from "carom/canvas";
import { watchKeys } from "../common/keys.ts";
import { clamp } from "../common/maths.ts";
import { show } from "../common/page.ts";
import { beep, tune } from "../common/sound.ts";
import { endOf, LENGTH, TICK, WIDTH, WINNING_SCORE } from "./game.ts";
import { opponentInput } from "./opponent.ts";
import { NAMES, pictureOf } from "./picture.ts";
import { Session } from "./session.ts";

const KEY_SPEED = 480;
/** A longer gap between frames, in seconds, is a stall and is not made up for. */
const LONGEST_FRAME = 0.1;

const canvases = document.querySelectorAll("canvas");
const input = (id: string): HTMLInputElement => document.querySelector(`#${id}`)!;
const session = new Session(await createWorld());
const views: View[] = [];
const targets: Vector[] = [0, 1].map((player) => ({ x: 0, y: 200 * endOf(player) }));
const keys = watchKeys({
  ...{ left0: ["ArrowLeft"], right0: ["ArrowRight"], up0: ["ArrowUp"], down0: ["ArrowDown"] },
  ...{ left1: ["KeyA"], right1: ["KeyD"], up1: ["KeyW"], down1: ["KeyS"] },
});
let [lastFrame, unplayed, goals] = [performance.now(), 0, 0];

/** The view is paused, so it only draws: rollback needs whole ticks, which `onFrame` plays. */
function watch(seat: number): void {
  const { game } = session.seats[seat];
  views[seat] = mount(canvases[seat], game.world, pictureOf(game));
  views[seat].pause();
}

/** Rounded, so that a hand at rest gives the same input again, and the guess at it is right. */
function inputOf(player: 0 | 1): Vector {
  const { x, y } = targets[player];
  const [across, along] = [
    keys[`right${player}`] - keys[`left${player}`],
    keys[`up${player}`] - keys[`down${player}`],
  ];
  const end = endOf(player);
  targets[player] = {
    x: clamp(x + across * KEY_SPEED * TICK, -WIDTH, WIDTH),
    y: end * clamp(end * (y + along * KEY_SPEED * TICK), 0, LENGTH),
  };
  if (player === 1 && !input("two").checked) targets[1] = opponentInput(session.seats[1].game, 1);
  return { x: Math.round(targets[player].x), y: Math.round(targets[player].y) };
}

/** With two at one screen, a finger takes the mallet of its half, and a mouse that of its table. */
function followPointer(event: PointerEvent): void {
  const table = [canvases[0], canvases[1]].indexOf(event.target as HTMLCanvasElement);
  const isFinger = event.pointerType === "touch";
  if (!input("two").checked) {
    // A mouse that overshoots Blue's table still steers.
    if (table === 0 || !isFinger) targets[0] = views[0].toWorld(event);
  } else if (table >= 0) {
    const point = views[table].toWorld(event);
    targets[isFinger ? Number(point.y > 0) : table] = point;
  }
}

function showState(): void {
  const { checks, latest, seats } = session;
  seats.forEach(({ peer }, seat) => {
    show(`rollbacks${seat}`, `Rollbacks: ${peer.rollbacks}`);
    show(`hash${seat}`, latest.hashes[seat]?.slice(0, 8) ?? "");
  });
  show("verdict", checks.differed ? "Differ" : `Agree at tick ${latest.tick}`);
  show("delay-value", `${input("delay").value} ms`);
  show("loss-value", `${input("loss").value}%`);

  const { score } = seats[0].game.match;
  const winner = score.indexOf(WINNING_SCORE);
  show("score", score.join(" : "));
  show("banner", winner < 0 ? "" : `${NAMES[winner]} wins`);
  if (score[0] + score[1] > goals) tune(5, 7, 10);
  goals = score[0] + score[1];
}

function onFrame(now: number): void {
  requestAnimationFrame(onFrame);
  unplayed += clamp((now - lastFrame) / 1000, 0, LONGEST_FRAME);
  lastFrame = now;
  session.delay = input("delay").valueAsNumber / 1000;
  session.loss = input("loss").valueAsNumber / 100;
  // To the nearest tick, so that a screen at 60 Hz gets one in every frame, however its clock jitters.
  for (; unplayed > TICK / 2; unplayed -= TICK) session.tick([inputOf(0), inputOf(1)]);
  showState();
}

requestAnimationFrame(onFrame);
for (const player of [0, 1]) watch(player);
for (const type of ["pointerdown", "pointermove"] as const) addEventListener(type, followPointer);
const [{ game, peer }] = session.seats;
game.world.on("hit", ({ b, impulse }) => {
  const speed = impulse / game.world.get(game.puck, "circle").m;
  if (peer.isReplaying || speed < 30) return;
  beep(game.mallets.includes(b) ? 660 : 330, { gain: Math.min(0.3, speed / 3000), seconds: 0.06 });
});
input("join").addEventListener("click", () => {
  show("joined", `From ${session.joinLate().toLocaleString("en")} bytes`);
  input("join").hidden = true;
  watch(2);
});
Object.assign(globalThis, { world: game.world, session }); // for the console
