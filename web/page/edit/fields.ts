/** The inspector's rows for each kind of item. */

import type { Item } from "carom";
import { arcEnd, type Cell, cloth, component, degrees, farEnd, flag, foot } from "./cells.ts";
import {
  hertz,
  linkType,
  maskBits,
  needed,
  number,
  ofMove,
  rampLength,
  readOnly,
} from "./cells.ts";
import { slope, swatch, text, type Values, vertices, zoneGravity } from "./cells.ts";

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
const radius = row("Radius", needed("r"));
const angle = row("Angle, °", degrees("angle", "0"));
const spin = row("Spin, rad/s", number("spin", "0"));
const colour = row("Colour", text("color"), swatch);
const damping = row("Damping", number("damping", "world’s"));
const mask = row("Mask", maskBits);
const surface = [
  row("Restitution", number("restitution", "world’s")),
  row("Friction", number("friction", "world’s")),
];
const rolling = row("Rolling resistance", number("rollingResistance", "world’s"));
const layers = [row("Group", number("group", "1")), mask];

const moveTo = (x: string, y: string): Row =>
  row("Move to", ofMove(number(x, "as it is", "x")), ofMove(number(y, "as it is", "y")));
const [moveTime] = only(
  ({ move }) => move !== undefined,
  row("Move takes, s", ofMove(number("seconds", "1"))),
);
const isSegment = ({ x }: Values): boolean => (x as number[]).length === 2;
const isPinned = ({ x }: Values): boolean => x !== undefined;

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
    row("One way", flag("oneWay", { solid: false })),
  ];
  // What only a sensor may have goes when it stops being one.
  const plain = { gravity: undefined, damping: undefined, table: undefined };
  const sensor = flag("sensor", { solid: false }, plain);
  return [
    position,
    ...common,
    spin,
    ...only(isDriven, row("Blocked", readOnly(flag("isBlocked")))),
    ...only(isWall, ...surface),
    ...only(hasInside, row("Solid", flag("solid", { oneWay: false }))),
    ...only(({ sensor }) => sensor === true, ...zone, ...patch),
    ...rare(colour, velocity, ...seldom, ...only(isWall, rolling, ...active)),
    ...rare(row("Sensor or zone", sensor), ...layers),
    ...rare(moveTo("cx", "cy"), row("Turn to, °", ofMove(degrees("angle", "as it is"))), moveTime),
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
      row("Motor torque", number("motorTorque", "0")),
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
    [
      ...only(
        isSegment,
        row("Slope, °", slope),
        row("Falls to the", foot),
        row("Length", rampLength),
      ),
      ...only((item) => !isSegment(item), row("Corners", vertices), angle),
    ],
    [
      ...only(isSegment, row("Ends", vertices), row("Turned by, °", degrees("angle", "0"))),
      row("Closed", flag("isClosed", {}, { solid: false })),
      row("Edge radius", number("r", "0")),
    ],
  ),
  link: [
    row("Type", linkType),
    row("Length", number("length", "as it is now")),
    ...only(
      ({ type }) => type === "spring",
      row("Stiffness", number("stiffness", "by its hertz")),
      row("Hertz", hertz),
      row("Damping ratio", number("dampingRatio", "0")),
    ),
    row("Tension", readOnly(number("tension"))),
    row("Breaks at", number("maxTension", "never")),
    ...only(isPinned, pair("Fixed end", "x", "y")),
    ...rare(...only(({ b }) => b !== undefined, row("Ends collide", flag("collide")))),
    ...rare(colour, row("Ends, by id", needed("a", "from"), farEnd)),
    ...rare(
      ...only(isPinned, moveTo("x", "y")),
      row("Wind to length", ofMove(number("length", "as it is"))),
      moveTime,
    ),
  ],
  attractor: [
    position,
    row("Strength", needed("strength")),
    row("Power", number("power", "-2")),
    row("Reach", number("r", "everywhere")),
    ...rare(colour, mask),
  ],
};
