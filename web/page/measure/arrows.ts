/** Velocities and the forces of links as arrows, each kind to a scale that is shown. */

import type { Vector } from "carom";
import type { Frame } from "carom/canvas";
import { byId, formatQuantity } from "../dom.ts";
import { farEndOf } from "../edit/link-ends.ts";
import { around, bearing, centreOf, roundUp, unlessRounding } from "../geometry.ts";
import { GREEN, RED } from "../scenes/parts.ts";
import type { Stage } from "../stage.ts";

/** So many circles or links have arrows, and the selected one too. */
const MAX_ITEMS = 300;
/** With no more arrows than this, each has its number. */
const MAX_NUMBERED = 6;
/** The longest that an arrow gets, as a share of the view. */
const LONGEST = 0.3;
/** The scale suits the largest arrow of so many seconds, so that it holds through a swing. */
const SECONDS = 10;

interface Arrow {
  id: number;
  from: Vector;
  heading: number;
  /** A negative one points backwards. */
  size: number;
}

function velocities({ run, selected }: Stage): Arrow[] {
  const { id, cx, cy, r, vx, vy } = run.world.arrays();
  const places = Array.from(id.subarray(0, MAX_ITEMS).keys());
  const chosen = selected ? id.indexOf(selected.id) : -1;
  return (chosen >= MAX_ITEMS ? [...places, chosen] : places).map((i) => ({
    id: id[i],
    from: { x: cx[i], y: cy[i] },
    heading: Math.atan2(vy[i], vx[i]),
    size: unlessRounding(Math.hypot(vx[i], vy[i]), r[i]),
  }));
}

/** The force of each link on each circle that it holds. */
function tensions({ run: { world }, selected }: Stage): Arrow[] {
  const links = world.links().filter(({ id }, i) => i < MAX_ITEMS || id === selected?.id);
  return links.flatMap((link) => {
    const [near, far] = [centreOf(world.poseOf(link.a)), farEndOf(world, link)];
    const [id, size] = [link.id, world.tensionOf(link.id)];
    const onNear = { id, size, from: near, heading: bearing(near, far) };
    const onFar = { id, size, from: far, heading: bearing(far, near) };
    return link.x === undefined ? [onNear, onFar] : [onNear];
  });
}

const KINDS = [
  { toggle: "velocities", name: "Speed", colour: GREEN, find: velocities },
  { toggle: "tensions", name: "Force", colour: RED, find: tensions },
];

/** Gives its tip. */
function paintArrow(
  context: CanvasRenderingContext2D,
  pixel: number,
  from: Vector,
  heading: number,
  length: number,
): Vector {
  const tip = around(from, length, heading);
  const head = Math.sign(length) * Math.min(10 * pixel, 0.6 * Math.abs(length));
  context.lineWidth = 2.5 * pixel;
  context.beginPath();
  for (const { x, y } of [from, around(tip, -0.8 * head, heading)]) context.lineTo(x, y);
  context.stroke();
  context.beginPath();
  const barbs = [-0.45, 0.45].map((turn) => around(tip, -head, heading + turn));
  for (const { x, y } of [tip, ...barbs]) context.lineTo(x, y);
  context.fill();
  return tip;
}

/** The greatest size of the last seconds. */
class Peak {
  /** Each is smaller and later than the one before. */
  #records: { time: number; size: number }[] = [];

  clear(): void {
    this.#records = [];
  }

  with(time: number, size: number): number {
    const stands = (each: { time: number; size: number }): boolean =>
      each.size > size && each.time < time && time - each.time < SECONDS;
    this.#records = [...this.#records.filter(stands), { time, size }];
    return this.#records[0].size;
  }
}

export function setUpArrows(stage: Stage): void {
  KINDS.forEach(({ toggle, name, colour, find }, row) => {
    const [box, peak] = [byId(toggle, HTMLInputElement), new Peak()];
    stage.on("start", () => peak.clear());
    stage.overlays.push((context, { visible, pixel, ink, write }: Frame) => {
      if (!box.checked) return;
      const arrows = find(stage);
      const largest = peak.with(
        stage.time,
        Math.max(0, ...arrows.map(({ size }) => Math.abs(size))),
      );
      if (largest === 0) return;
      const top = roundUp(largest);
      const scale = (LONGEST * stage.sight.span) / top;
      // Beyond the tip, and clear of a link that the arrow lies along.
      const label = (text: string, { x, y }: Vector, side = 1): void => {
        context.textAlign = side < 0 ? "right" : "left";
        context.fillStyle = ink;
        write(text, x + 6 * side * pixel, y - 4 * pixel);
        context.fillStyle = colour;
      };
      context.font = "11px system-ui, sans-serif";
      context.strokeStyle = context.fillStyle = colour;
      const selectedId = stage.selected?.id;
      for (const { id, from, heading, size } of arrows) {
        if (size === 0) continue;
        const tip = paintArrow(context, pixel, from, heading, size * scale);
        if (arrows.length <= MAX_NUMBERED || id === selectedId) {
          label(formatQuantity(size), tip, tip.x < from.x ? -1 : 1);
        }
      }
      const corner = { x: visible.x1 + 44 * pixel, y: visible.y2 - (16 + 18 * row) * pixel };
      label(
        `${name} ${formatQuantity(top / 2)}`,
        paintArrow(context, pixel, corner, 0, (scale * top) / 2),
      );
    });
  });
}
