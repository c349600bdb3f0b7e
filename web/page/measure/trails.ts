/** The way that each circle has come, fading with age. */

import type { Vector } from "carom";
import type { Frame } from "carom/canvas";
import { byId } from "../dom.ts";
import { distance } from "../geometry.ts";
import { SLATE } from "../scenes/parts.ts";
import type { Stage } from "../stage.ts";

const SECONDS = 6;
/** So many circles leave a trail, and the selected one too. */
const MAX_TRAILS = 60;
/** A trail fades in this many steps, each of which is one stroke. */
const SHADES = 12;

interface Footprint extends Vector {
  time: number;
  speed: number;
  /** It was put here, and did not travel. */
  isJump: boolean;
}

function extend(stage: Stage, trails: Map<number, Footprint[]>): void {
  const { time, selected, run } = stage;
  const { count, id, cx, cy, r, vx, vy } = run.world.arrays();
  const places = Array.from({ length: Math.min(count, MAX_TRAILS) }, (_, i) => i);
  const chosen = selected ? id.indexOf(selected.id) : -1;
  for (const i of chosen >= MAX_TRAILS ? [...places, chosen] : places) {
    const trail = trails.get(id[i]) ?? [];
    if (trail.at(-1)?.time === time) trail.pop();
    const [last, here, speed] = [trail.at(-1), { x: cx[i], y: cy[i] }, Math.hypot(vx[i], vy[i])];
    const isJump = !last || distance(last, here) > (speed + last.speed) * (time - last.time) + r[i];
    trail.push({ ...here, time, speed, isJump });
    trails.set(id[i], trail);
  }
  for (const [key, trail] of trails) {
    while (trail.length > 0 && time - trail[0].time > SECONDS) trail.shift();
    if (trail.length === 0 || !run.world.has(key)) trails.delete(key);
  }
}

function stroke(context: CanvasRenderingContext2D, trail: Footprint[], now: number): void {
  const shadeOf = ({ time }: Footprint): number => Math.floor((SHADES * (now - time)) / SECONDS);
  context.beginPath();
  trail.forEach((print, i) => {
    if (print.isJump) context.moveTo(print.x, print.y);
    else context.lineTo(print.x, print.y);
    if (i + 1 < trail.length && shadeOf(trail[i + 1]) === shadeOf(print)) return;
    context.globalAlpha = 0.8 * Math.max(0, 1 - shadeOf(print) / SHADES);
    context.stroke();
    context.beginPath();
    context.moveTo(print.x, print.y);
  });
}

export function setUpTrails(stage: Stage): void {
  const toggle = byId("trails", HTMLInputElement);
  const trails = new Map<number, Footprint[]>();
  stage.on("scene", () => (toggle.checked = stage.run.project.exhibit.trails ?? false));
  stage.on("start", () => trails.clear());
  stage.underlays.push((context, { pixel }: Frame) => {
    if (!toggle.checked) return trails.clear();
    extend(stage, trails);
    context.lineWidth = 1.5 * pixel;
    context.lineJoin = "round";
    for (const [id, trail] of trails) {
      // Text that is no colour leaves the first of these.
      context.strokeStyle = SLATE;
      context.strokeStyle = stage.run.world.colorOf(id) ?? SLATE;
      stroke(context, trail, stage.time);
    }
  });
}
