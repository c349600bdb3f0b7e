import type { Bounds, FixedCircle, FixedPolygon, Vector } from "carom";

export const ORIGIN: Vector = { x: 0, y: 0 };
export const DEGREE = Math.PI / 180;

/** `a` plus `scale` times `b`. */
export function plus(a: Vector, b: Vector, scale = 1): Vector {
  return { x: a.x + scale * b.x, y: a.y + scale * b.y };
}

export function minus(a: Vector, b: Vector): Vector {
  return plus(a, b, -1);
}

export function distance(a: Vector, b: Vector): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function bearing(from: Vector, to: Vector): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function turned({ x, y }: Vector, angle: number): Vector {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** The point that is `r` from `centre`, in the direction `angle`. */
export function around(centre: Vector, r: number, angle: number): Vector {
  return plus(centre, turned({ x: r, y: 0 }, angle));
}

export function centreOf({ cx, cy }: { cx: number; cy: number }): Vector {
  return { x: cx, y: cy };
}

/** The side of the square that shows these bounds. */
export function spanOf({ x1, y1, x2, y2 }: Bounds): number {
  return Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1));
}

/** Where a polygon's vertices are in the world. */
export function verticesOf(
  polygon: Pick<FixedPolygon, "cx" | "cy"> & {
    x: readonly number[];
    y: readonly number[];
    angle?: number;
  },
): Vector[] {
  const { x, y, angle = 0 } = polygon;
  return x.map((_, i) => plus(centreOf(polygon), turned({ x: x[i], y: y[i] }, angle)));
}

/** The world's angles at which an arc starts and ends, or those of a whole turn. */
export function sweepOf(
  ring: Pick<FixedCircle, "startAngle" | "endAngle"> & { angle?: number },
): [start: number, end: number] {
  const turn = 2 * Math.PI;
  const { startAngle = 0, endAngle = turn, angle = 0 } = ring;
  const sweep = (((endAngle - startAngle) % turn) + turn) % turn || turn;
  return [angle + startAngle, angle + startAngle + sweep];
}

/** Drops the digits that arithmetic on round decimals leaves, as in 0.1 + 0.2. */
export function tidy(value: number): number {
  return Number(value.toPrecision(13)) + 0;
}

/** The least of 1, 2 or 5 times a power of ten that is no less than `length`. */
export function roundUp(length: number): number {
  const power = 10 ** Math.floor(Math.log10(length));
  return tidy(power * ([1, 2, 5].find((factor) => factor * power >= length * 0.999) ?? 10));
}

/** What is left when terms of the size of `scale` cancel is rounding, and is shown as 0. */
export function unlessRounding(value: number, scale: number): number {
  return Math.abs(value) > 1e-9 * Math.abs(scale) ? value : 0;
}
