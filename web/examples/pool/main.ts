/** Pool: `cast` aims, `clone` looks ahead, sensors are pockets and damping is the cloth. */

import { createWorld, type HitEvent, type Vector, type World } from "carom";
import { mount } from "carom/canvas";
import { ball, bounds, drawBall, drawCloth, drawFixed, isUpright, R, table } from "./table.ts";

const RACK = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]];
const PREVIEW_FRAMES = 60;

const canvas = document.querySelector("canvas")!;
const power = document.querySelector("input")!;
const world = await createWorld(table);
let [cue, shots] = [0, 0];
let audio: AudioContext | undefined;

const show = (id: string, text: string): void =>
  void (document.getElementById(id)!.textContent = text);
const isStill = (): boolean => world.stats().kineticEnergy === 0;

function rack(): void {
  for (const { id } of world.circles()) world.remove(id);
  [cue, shots] = [world.addCircle(ball(0, -0.56, 0)), 0];
  const pitch = 2 * R + 0.00005;
  RACK.forEach((row, i) =>
    row.forEach((number, j) => {
      world.addCircle(ball(number, 0.56 + (i * pitch * Math.sqrt(3)) / 2, (j - i / 2) * pitch));
    }),
  );
}

/** After a scratch, once all is still, the cue ball comes back to the first free spot. */
function keepScore(): void {
  for (let along = -0.56; !world.has(cue) && isStill(); along += R) {
    const spot = ball(0, along, 0);
    if (world.queryCircle(spot.cx, spot.cy, R).length === 0) cue = world.addCircle(spot);
  }
  const left = world.circles().filter(({ id }) => id !== cue).length;
  show("potted", `${15 - left} of 15`);
  show("shots", String(shots));
  show("banner", left === 0 ? `Cleared in ${shots} shots` : world.has(cue) ? "" : "Scratch");
}

/** The unit vector from the cue ball to a point, if a shot can be played. */
function aimAt(point: Vector | null): Vector | null {
  if (!point || !world.has(cue) || !isStill() || world.stats().circles === 1) return null;
  const { cx, cy } = world.get(cue);
  const distance = Math.hypot(point.x - cx, point.y - cy);
  return distance > R ? { x: (point.x - cx) / distance, y: (point.y - cy) / distance } : null;
}

function strike(on: World, aim: Vector): void {
  on.set(cue, { vx: aim.x * power.valueAsNumber, vy: aim.y * power.valueAsNumber });
}

/** Plays the shot in a clone. A ball rolls straight between hits, so they are its path's corners. */
function drawPreview(context: CanvasRenderingContext2D, aim: Vector): void {
  const future = world.clone();
  const paths = new Map(world.circles().map(({ id }) => [id, new Path2D()]));
  const reach = (id: number): void => paths.get(id)!.lineTo(future.get(id).cx, future.get(id).cy);
  for (const id of paths.keys()) reach(id);
  future.on("hit", ({ a, b, x, y, nx, ny }) => {
    paths.get(a)?.lineTo(x + nx * R, y + ny * R);
    paths.get(b)?.lineTo(x - nx * R, y - ny * R);
  });
  future.on("enter", ({ circle }) => {
    reach(circle);
    future.remove(circle);
  });
  strike(future, aim);
  for (let frame = 0; frame < PREVIEW_FRAMES; frame++) future.step();
  for (const [id, path] of paths) {
    if (future.has(id)) reach(id);
    context.strokeStyle = world.colorOf(id)!;
    context.stroke(path);
  }
  future.dispose();
}

function drawAim(context: CanvasRenderingContext2D): void {
  const aim = aimAt(view.pointer);
  if (!aim) return;
  Object.assign(context, { lineWidth: 0.005, globalAlpha: 0.55, lineCap: "round" });
  drawPreview(context, aim);

  const { cx, cy } = world.get(cue);
  const hit = world.cast({ x: cx, y: cy, dx: 3 * aim.x, dy: 3 * aim.y, r: R, ignore: cue });
  const ghost = 3 * (hit?.fraction ?? 1);
  const pullBack = 2 * R + 0.02 * power.valueAsNumber;
  context.transform(aim.x, aim.y, -aim.y, aim.x, cx, cy);
  Object.assign(context, { globalAlpha: 1, strokeStyle: "white", fillStyle: "#ecd3a2" });
  context.moveTo(R, 0);
  context.arc(ghost, 0, R, -Math.PI, Math.PI);
  context.stroke();
  context.fill(new Path2D(`M ${-pullBack} -0.006 v 0.012 l -1.3 0.008 v -0.028 z`));
}

function click({ b, impulse, time }: HitEvent): void {
  if (!audio || impulse < 0.005) return;
  const start = audio.currentTime + Math.max(0, time - world.time + 1 / 60);
  const isCushion = world.get(b).kind !== "circle";
  const tone = new OscillatorNode(audio, { frequency: isCushion ? 180 : 2400 });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(impulse / 4, start).exponentialRampToValueAtTime(1e-4, start + 0.05);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.05);
}

if (isUpright) {
  [canvas.width, canvas.height] = [canvas.height, canvas.width];
  document.body.style.setProperty("--shape", String(canvas.width / canvas.height));
}
const view = mount(canvas, world, {
  bounds,
  beforeStep: keepScore,
  beforeDraw: drawCloth,
  drawFixed,
  drawCircle: drawBall,
  afterDraw: drawAim,
});
world.on("hit", click);
world.on("enter", ({ circle }) => world.remove(circle));
canvas.addEventListener("pointerdown", ({ pointerId }) => {
  canvas.setPointerCapture(pointerId);
});
canvas.addEventListener("pointerup", (event) => {
  if (!canvas.hasPointerCapture(event.pointerId)) return;
  const { x, y } = view.toWorld(event);
  const aim = aimAt({ x, y });
  if (!aim || event.button !== 0 || Math.abs(x) > bounds.x2 || Math.abs(y) > bounds.y2) return;
  audio ??= new AudioContext();
  strike(world, aim);
  shots++;
});
document.querySelector("button")!.addEventListener("click", rack);
rack();
Object.assign(globalThis, { world }); // for the console
