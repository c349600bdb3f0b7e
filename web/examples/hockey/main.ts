/** Air hockey's page: its three tables, the score and the network's sliders. */

import { createWorld, type HitEvent } from "carom";
import { show } from "../common/page.ts";
import { beep, note, tune } from "../common/sound.ts";
import { burst, drawSparks } from "../common/sparks.ts";
import { mountGame } from "../common/view.ts";
import { Controls } from "./controls.ts";
import { endOf, LENGTH, TICK, WINNING_SCORE } from "./game.ts";
import { opponentInput } from "./opponent.ts";
import { BOUNDS, COLORS, NAMES, PUCK_COLOR, tablePainter } from "./picture.ts";
import { Session } from "./session.ts";

const canvases = [...document.querySelectorAll("canvas")];
const input = (id: string): HTMLInputElement => document.querySelector(`#${id}`)!;
const blank = await createWorld();
let session: Session | undefined;
/** Seconds that are due to be played, the score that is shown, and who scored last. */
let [unplayed, shown, scorer] = [0, [0, 0], -1];
const seenInFrame = new Set<number>();

// Rollback needs whole ticks, so no view may step a seat's world. Each has an empty one instead,
// and gives only the frames and the camera.
const views = canvases.map((canvas, seat) => {
  const drawTable = tablePainter(blank);
  return mountGame(canvas, blank.clone(), {
    bounds: BOUNDS,
    beforeDraw: (context) => drawTable(context, session!.seats[seat]),
    afterDraw: seat === 0 ? drawSparks : undefined,
    // A view that is scrolled out of sight gets no frames, so whichever is first in a frame plays.
    beforeStep(dt): void {
      if (seenInFrame.has(seat)) seenInFrame.clear();
      if (seenInFrame.add(seat).size === 1) play(dt);
    },
  });
});
const controls = new Controls(canvases, views, () => input("two").checked);

function newGame(): void {
  session?.dispose();
  session = new Session(blank);
  [unplayed, shown, scorer] = [0, [0, 0], -1];
  controls.reset();
  input("join").hidden = false;
  show("joined", "A watcher");
  const { world } = session.seats[0].game;
  world.on("hit", showHit);
  Object.assign(globalThis, { world, session }); // for the console
}

function play(dt: number): void {
  const { seats } = session!;
  session!.delay = input("delay").valueAsNumber / 1000;
  session!.loss = input("loss").valueAsNumber / 100;
  // To the nearest tick, so that a screen at 60 Hz gets one in every frame, however its clock jitters.
  for (unplayed += dt; unplayed > TICK / 2; unplayed -= TICK) {
    if (!input("two").checked) controls.targets[1] = opponentInput(seats[1].game, 1);
    session!.tick([controls.inputOf(0), controls.inputOf(1)]);
  }
  showMatch(session!);
  showNetwork(session!);
}

function showHit({ b, x, y, impulse }: HitEvent): void {
  const [{ game, peer }] = session!.seats;
  const speed = impulse / game.world.get(game.puck, "circle").m;
  if (peer.isReplaying || speed < 30) return;
  const player = game.mallets.indexOf(b);
  burst(x, y, 18 + Math.min(speed, 1200) / 30, COLORS[player] ?? PUCK_COLOR);
  beep(player < 0 ? 330 : 660, { gain: Math.min(0.3, speed / 3000), seconds: 0.06 });
}

/** Only what is confirmed, so that no goal is shown and then taken back. */
function showMatch({ seats: [{ game, confirmed }] }: Session): void {
  const { score, serveAt } = confirmed;
  const isOver = score.includes(WINNING_SCORE);
  const gainer = score.findIndex((goals, player) => goals > shown[player]);
  if (gainer >= 0) {
    [shown, scorer] = [score, gainer];
    for (let i = -4; i <= 4; i++) {
      const y = -endOf(scorer) * (LENGTH - 130 * Math.random());
      burst(26 * i, y, 70, i % 2 ? PUCK_COLOR : COLORS[scorer]);
    }
    tune(...(isOver ? [5, 7, 8, 10, 8, 10, 15] : [5, 7, 10]));
  }
  const wait = Math.ceil(serveAt - game.world.time);
  const call = scorer < 0 ? String(wait) : "Goal!";
  const text = isOver ? `${NAMES[scorer]} wins` : wait > 0 ? call : "";
  const banner = document.querySelector<HTMLElement>("#banner")!;
  if (scorer < 0 && text !== banner.textContent) beep(note(text ? 5 : 10), { seconds: 0.3 });
  banner.dataset.side = NAMES[scorer] ?? "none";
  show("banner", text);
  show("score", score.join(" : "));
}

function showNetwork({ checks, latest, seats }: Session): void {
  canvases.forEach((_, seat) => {
    show(`rollbacks${seat}`, seats[seat] ? `Rollbacks: ${seats[seat].peer.rollbacks}` : "");
    show(`hash${seat}`, latest.hashes[seat]?.slice(0, 8) ?? "");
  });
  show("verdict", checks.differed ? "Differ" : `Agree at tick ${latest.tick}`);
  show("delay-value", `${input("delay").value} ms`);
  show("loss-value", `${input("loss").value}%`);
}

input("new").addEventListener("click", newGame);
input("join").addEventListener("click", () => {
  show("joined", `From ${session!.joinLate().toLocaleString("en")} bytes`);
  input("join").hidden = true;
});
newGame();
