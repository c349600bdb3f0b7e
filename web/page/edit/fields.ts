/** The inspector's rows for each kind of item, and how each box reads and writes its field. */

import type { Cloth, ClothFields, Item, Vector } from "carom";
import { readNumber, showNumber } from "../entry.ts";
import { DEGREE, tidy, unlessRounding } from "../geometry.ts";

type Values = Readonly<Record<string, unknown>>;

/** One box. */
export interface Cell {
  /** The field's name in the API, which the engine's messages use. */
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
  take: (text: string, item: Values) => object;
}

export interface Row {
  label: string;
  cells: Cell[];
  /** It is shown only under "More fields". */
  isRare?: boolean;
  /** It comes out from under "More fields" while the world has a table. */
  isOfTable?: boolean;
  /** Whether it means anything for this item. */
  applies?: (item: Values) => boolean;
}

function number(name: string, empty?: string, part?: string): Cell {
  return {
    name,
    empty,
    part,
    show: (item) => showNumber(item[name] as number | undefined),
    take: (text) => ({ [name]: readNumber(text) }),
  };
}

/** Of a place or a motion, in which the shape's own size sets the scale. */
function component(name: string, part: string): Cell {
  const show: Cell["show"] = ({ [name]: value = 0, r = 0 }) =>
    showNumber(unlessRounding(value as number, r as number));
  return { ...number(name, "0", part), show };
}

function degrees(name: string, empty?: string, part?: string): Cell {
  return {
    ...number(name, empty, part),
    show: (item) => (name in item ? showNumber(tidy((item[name] as number) / DEGREE)) : ""),
    take(text) {
      const value = readNumber(text.replace(/°\s*$/, ""));
      return { [name]: typeof value === "number" ? value * DEGREE : value };
    },
  };
}

function text(name: string, empty = "none"): Cell {
  return {
    name,
    empty,
    show: (item) => (item[name] as string | undefined) ?? "",
    take: (value) => ({ [name]: value || undefined }),
  };
}

const readOnly = (cell: Cell): Cell => ({ ...cell, isReadOnly: true });

function flag(name: string): Cell {
  return {
    name,
    control: "checkbox",
    show: (item) => String(item[name] === true),
    take: (value) => ({ [name]: value === "true" }),
  };
}

/** An arc has both ends or neither: typing one gives the other half a turn away. */
function arcEnd(name: string, other: string, part: string): Cell {
  const cell = degrees(name, "whole", part);
  const take: Cell["take"] = (value, item) => {
    const angle = (cell.take(value, item) as Values)[name];
    if (angle === undefined) return { [name]: undefined, [other]: undefined };
    return { [name]: angle, [other]: item[other] ?? (Number(angle) || 0) + Math.PI };
  };
  return { ...cell, take };
}

function zoneGravity(axis: "x" | "y"): Cell {
  return {
    ...number(`gravity.${axis}`, "world’s", axis),
    show: ({ gravity }) => showNumber((gravity as Vector | undefined)?.[axis]),
    take(value, { gravity = { x: 0, y: 0 } }) {
      const part = readNumber(value);
      return { gravity: part === undefined ? part : { ...(gravity as Vector), [axis]: part } };
    },
  };
}

/** A sensor whose three boxes are all empty is no patch. */
function cloth(name: keyof Cloth): Cell {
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

const vertices: Cell = {
  name: "vertices",
  control: "textarea",
  show({ x, y }) {
    const [xs, ys] = [x, y] as number[][];
    return xs.map((_, i) => `${showNumber(xs[i])}, ${showNumber(ys[i])}`).join("\n");
  },
  take(value) {
    const lines = value.split("\n").filter((line) => line.trim());
    const pairs = lines.map((line) => line.trim().split(/\s*[,;]\s*|\s+/));
    const wrong = pairs.findIndex(({ length }) => length !== 2);
    if (wrong >= 0) throw new Error(`each line must be “x, y”, got “${lines[wrong]}”`);
    return { x: pairs.map(([x]) => readNumber(x)), y: pairs.map(([, y]) => readNumber(y)) };
  },
};

/** A colour picker knows only "#rrggbb", which is how a canvas gives back any opaque colour. */
const palette = document.createElement("canvas").getContext("2d");
const swatch: Cell = {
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

const row = (label: string, ...cells: Cell[]): Row => ({ label, cells });
const rare = (...rows: Row[]): Row[] => rows.map((each) => ({ ...each, isRare: true }));
const ofTable = (...rows: Row[]): Row[] =>
  rare(...rows).map((each) => ({ ...each, isOfTable: true }));
const only = (applies: Row["applies"], ...rows: Row[]): Row[] =>
  rows.map((each) => ({ ...each, applies }));
const pair = (label: string, x: string, y: string): Row =>
  row(label, component(x, "x"), component(y, "y"));

const position = pair("Position", "cx", "cy");
const velocity = pair("Velocity", "vx", "vy");
const radius = row("Radius", number("r"));
const angle = row("Angle, °", degrees("angle", "0"));
const spin = row("Spin, rad/s", number("spin", "0"));
const colour = row("Colour", text("color"), swatch);
const damping = row("Damping", number("damping", "world’s"));
const mask = row("Mask", number("mask"));
const surface = [
  row("Restitution", number("restitution", "world’s")),
  row("Friction", number("friction", "world’s")),
];
const rolling = row("Rolling resistance", number("rollingResistance", "world’s"));
const layers = [row("Group", number("group")), mask];

function fixedRows(common: Row[], seldom: Row[]): Row[] {
  const isWall: Row["applies"] = ({ sensor }) => !sensor;
  const hasInside: Row["applies"] = ({ solid, sensor, isClosed, startAngle }) =>
    solid === true || (!sensor && isClosed !== false && startAngle === undefined);
  const isDriven: Row["applies"] = ({ spin, vx, vy, move, isBlocked }) =>
    [spin, vx, vy, move, isBlocked].some(Boolean);
  const zone = [damping, row("Gravity", zoneGravity("x"), zoneGravity("y"))];
  const patch = ofTable(
    row("Sliding", cloth("sliding")),
    row("Rolling", cloth("rolling")),
    row("Spin decay", cloth("spinning")),
  );
  const active = [
    row("Kick", number("kick", "0")),
    row("Belt speed", number("surfaceSpeed", "0")),
    row("One way", flag("oneWay")),
  ];
  // What only a sensor may have goes when it stops being one.
  const sensor: Cell = {
    ...flag("sensor"),
    take: (value) =>
      value === "true"
        ? { sensor: true }
        : { sensor: false, gravity: undefined, damping: undefined, table: undefined },
  };
  return [
    position,
    ...common,
    spin,
    ...only(isDriven, row("Blocked", readOnly(flag("isBlocked")))),
    ...only(isWall, ...surface),
    ...only(hasInside, row("Solid", flag("solid"))),
    ...only(({ sensor }) => sensor === true, ...zone, ...patch),
    ...rare(colour, velocity, ...seldom, ...only(isWall, rolling, ...active)),
    ...rare(row("Sensor or zone", sensor), ...layers),
  ];
}

export const ROWS: Record<Item["kind"], Row[]> = {
  circle: [
    position,
    velocity,
    radius,
    row("Mass", number("m", "πr²")),
    row("Label", text("label")),
    ...rare(colour, ...surface, rolling, damping, angle, spin, pair("Acceleration", "ax", "ay")),
    ...rare(
      row("Inertia / mr²", number("inertia", "0.5; on a table 0.4")),
      row("Fixed spin", flag("fixedRotation")),
      row("Motor spin", number("motorSpin", "0")),
      row("Its torque", number("motorTorque", "0")),
      row("Charge", number("charge", "0")),
    ),
    ...ofTable(pair("Roll, rad/s", "spinX", "spinY"), row("Puck", flag("puck"))),
    ...rare(
      row("Gravity scale", number("gravityScale", "1")),
      row("Picture", text("image", "URL")),
    ),
    ...rare(...layers),
  ],
  fixedCircle: fixedRows(
    [
      radius,
      row(
        "Arc, °",
        arcEnd("startAngle", "endAngle", "from"),
        arcEnd("endAngle", "startAngle", "to"),
      ),
    ],
    [angle],
  ),
  fixedPolygon: fixedRows(
    [row("Corners", vertices), angle],
    [row("Closed", flag("isClosed")), row("Edge radius", number("r", "0"))],
  ),
  link: [
    row("Type", { ...text("type"), control: ["rod", "rope", "spring"] }),
    row("Length", number("length", "as it is now")),
    ...only(
      ({ type, stiffness }) => type === "spring" && stiffness === undefined,
      row("Hertz", number("hertz")),
    ),
    ...only(
      ({ type }) => type === "spring",
      row("Stiffness", number("stiffness", "by its hertz")),
      row("Damping ratio", number("dampingRatio", "0")),
    ),
    row("Tension", readOnly(number("tension"))),
    row("Breaks at", number("maxTension", "never")),
    ...only(({ x }) => x !== undefined, pair("Fixed end", "x", "y")),
    ...rare(...only(({ b }) => b !== undefined, row("Ends collide", flag("collide")))),
    ...rare(colour, row("Ends, by id", number("a", undefined, "from"), number("b", "none", "to"))),
  ],
  attractor: [
    position,
    row("Strength", number("strength")),
    row("Power", number("power")),
    row("Reach", number("r", "everywhere")),
    ...rare(colour, mask),
  ],
};
