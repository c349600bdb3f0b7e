/** How each box of the inspector reads and writes its field. */

import type { Cloth, ClothFields, FixedPolygon, Link, Vector, World } from "carom";
import { showNumber } from "../entry.ts";
import { DEGREE, tidy, unlessRounding } from "../geometry.ts";
import { NumberError, readNumber, readPoint } from "../read-number.ts";
import { farEndOf } from "./link-ends.ts";
import { stiffnessFor } from "./linkage.ts";
import { rampOf, withRamp } from "./ramp.ts";

export type Values = Readonly<Record<string, unknown>>;

/** One box. */
export interface Cell {
  /** The field's name in the API. */
  name: string;
  /** By default a line of text. */
  control?: "checkbox" | "color" | "textarea" | readonly string[];
  /** Tells it from the other box in its row. */
  part?: string;
  /** What an empty box means. */
  empty?: string;
  isReadOnly?: boolean;
  show: (item: Values) => string;
  /** The fields to set. */
  take: (text: string, item: Values, world: World) => object;
}

export function number(name: string, empty?: string, part?: string): Cell {
  return {
    name,
    empty,
    part,
    show: (item) => showNumber(item[name] as number | undefined),
    take: (text) => ({ [name]: readNumber(text) }),
  };
}

/** Of a place or a motion, in which the shape's own size sets the scale. */
export function component(name: string, part: string): Cell {
  const show: Cell["show"] = ({ [name]: value = 0, r = 0 }) =>
    showNumber(unlessRounding(value as number, r as number));
  return { name, part, empty: "0", show, take: (text) => ({ [name]: readNumber(text) ?? 0 }) };
}

/** It has no default, so an empty box leaves it as it is. */
export function needed(name: string, part?: string): Cell {
  const take: Cell["take"] = (text, item) => ({ [name]: readNumber(text) ?? item[name] });
  return { ...number(name, undefined, part), take };
}

function readAngle(text: string): number | undefined {
  const value = readNumber(text.replace(/(°|º|deg)\s*$/, ""));
  return value === undefined ? value : value * DEGREE;
}

function showAngle(angle: number | undefined): string {
  return angle === undefined ? "" : showNumber(tidy(angle / DEGREE));
}

export function degrees(name: string, empty?: string, part?: string): Cell {
  return {
    ...number(name, empty, part),
    show: (item) => showAngle(item[name] as number | undefined),
    take: (text) => ({ [name]: readAngle(text) }),
  };
}

export function text(name: string, empty = "none"): Cell {
  return {
    name,
    empty,
    show: (item) => (item[name] as string | undefined) ?? "",
    take: (value) => ({ [name]: value || undefined }),
  };
}

export const readOnly = (cell: Cell): Cell => ({ ...cell, isReadOnly: true });

/** Each state may bring other fields with it, to give up what the engine refuses beside it. */
export function flag(name: string, ifOn: object = {}, ifOff: object = {}): Cell {
  return {
    name,
    control: "checkbox",
    show: (item) => String(item[name] === true),
    take: (value) => (value === "true" ? { ...ifOn, [name]: true } : { ...ifOff, [name]: false }),
  };
}

/** An arc has both ends or neither: typing one gives the other half a turn away. */
export function arcEnd(name: string, other: string, part: string): Cell {
  const cell = degrees(name, "whole", part);
  const take: Cell["take"] = (value, item) => {
    const angle = readAngle(value);
    if (angle === undefined) return { [name]: undefined, [other]: undefined };
    return { [name]: angle, [other]: item[other] ?? angle + Math.PI, solid: false };
  };
  return { ...cell, take };
}

export function zoneGravity(axis: "x" | "y"): Cell {
  return {
    ...number(`gravity.${axis}`, "world’s", axis),
    show: ({ gravity }) => showNumber((gravity as Vector | undefined)?.[axis]),
    take(value, item, { settings }) {
      const [usual, part] = [settings.gravity, readNumber(value)];
      const gravity = {
        ...usual,
        ...(item.gravity as Vector | undefined),
        [axis]: part ?? usual[axis],
      };
      const isUsual = part === undefined && gravity.x === usual.x && gravity.y === usual.y;
      return { gravity: isUsual ? undefined : gravity };
    },
  };
}

/** A sensor whose three boxes are all empty is no patch. */
export function cloth(name: keyof Cloth): Cell {
  return {
    ...number(`table.${name}`, "table’s"),
    show: ({ table }) => showNumber((table as ClothFields | undefined)?.[name]),
    take(value, { table }) {
      const patch: ClothFields = {
        ...(table as ClothFields | undefined),
        [name]: readNumber(value),
      };
      return { table: Object.values(patch).some((each) => each !== undefined) ? patch : undefined };
    },
  };
}

const ALL_BITS = 2 ** 32 - 1;
export const maskBits: Cell = {
  ...number("mask", "all"),
  show: ({ mask }) => (mask === ALL_BITS ? "" : showNumber(mask as number)),
};

export const vertices: Cell = {
  name: "vertices",
  control: "textarea",
  show({ x, y }) {
    const [xs, ys] = [x, y] as number[][];
    return xs.map((_, i) => `${showNumber(xs[i])}, ${showNumber(ys[i])}`).join("\n");
  },
  take(value, { x, y }) {
    const lines = value.split("\n").filter((line) => line.trim());
    const points = lines.map(readPoint);
    if (points.length === 0) return { x, y };
    return { x: points.map((point) => point.x), y: points.map((point) => point.y) };
  },
};

const asSegment = (item: object): FixedPolygon => item as FixedPolygon;
const asLink = (item: object): Link => item as Link;

export const slope: Cell = {
  name: "slope",
  empty: "0",
  show: (item) => showAngle(rampOf(asSegment(item)).slope),
  take: (value, item) => withRamp(asSegment(item), { slope: readAngle(value) ?? 0 }),
};

export const foot: Cell = {
  name: "foot",
  control: ["left", "right"],
  show: (item) => rampOf(asSegment(item)).foot,
  take: (value, item) => withRamp(asSegment(item), { foot: value === "left" ? "left" : "right" }),
};

export const rampLength: Cell = {
  name: "length",
  show: (item) => showNumber(tidy(rampOf(asSegment(item)).length)),
  take(value, item) {
    const length = readNumber(value) ?? rampOf(asSegment(item)).length;
    if (length > 0) return withRamp(asSegment(item), { length });
    throw new NumberError(`must be a positive number, got ${length}`);
  },
};

/** A link that becomes a spring gets a stiffness, as one that is drawn does. */
export const linkType: Cell = {
  ...text("type"),
  control: ["rod", "rope", "spring"],
  take(type, item, world) {
    const { a, b, stiffness } = asLink(item);
    return type === "spring"
      ? { type, stiffness: stiffness ?? stiffnessFor(world, [a, b]) }
      : { type };
  },
};

/** A spring goes by its stiffness or by its hertz, whichever was typed last. */
export const hertz: Cell = {
  ...number("hertz", "by its stiffness"),
  show: (item) => (item.stiffness === undefined ? showNumber(item.hertz as number) : ""),
  take: (value) => ({ hertz: readNumber(value), stiffness: undefined }),
};

/** With none, the link is pinned where that end was. */
export const farEnd: Cell = {
  ...number("b", "none", "to"),
  take(value, item, world) {
    const b = readNumber(value);
    return b === undefined ? { b, ...farEndOf(world, asLink(item)) } : { b };
  },
};

/** A field of a `move`. The first that is typed starts one, and with none left it ends. */
export function ofMove(cell: Cell): Cell {
  return {
    ...cell,
    name: `move.${cell.name}`,
    show: ({ move = {} }) => cell.show(move as Values),
    take(value, item, world) {
      const { seconds = 1, ...to }: Values = {
        ...(item.move as Values | undefined),
        ...cell.take(value, {}, world),
      };
      const hasGoal = Object.values(to).some((each) => each !== undefined);
      return { move: hasGoal ? { ...to, seconds } : undefined };
    },
  };
}

/** A colour picker knows only "#rrggbb", which is how a canvas gives back any opaque colour. */
const palette = document.createElement("canvas").getContext("2d");
export const swatch: Cell = {
  ...text("color"),
  control: "color",
  part: "picker",
  show({ color }) {
    if (!palette) return "#000000";
    palette.fillStyle = "#000000";
    palette.fillStyle = (color as string | undefined) ?? "";
    return palette.fillStyle.startsWith("#") ? palette.fillStyle : "#000000";
  },
};
