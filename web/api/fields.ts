/** The names and types of a scene's fields: the one list that the API and the file reader share. */

import type { Item, Kind, LinkType, SolverName } from "./types.ts";

export type ItemKind = Item["kind"];
export type FieldType = "number" | "boolean" | "string" | "numbers" | "any" | Form;
export type Fields = Readonly<Record<string, FieldType>>;

/** What an object may hold. */
export interface Form {
  fields: Fields;
  required: readonly string[];
}

/** The newest scene format. */
export const sceneVersion = 3;

/** The `data` of the walls that a view keeps, which are no part of a saved scene. */
export const viewWallData = "carom:wall";

export const kinds: readonly Kind[] = ["circle", "fixedCircle", "fixedPolygon"];
export const itemKinds: readonly ItemKind[] = [...kinds, "link", "attractor"];
export const solverNames: readonly SolverName[] = ["auto", "exact", "tutorial"];
export const linkTypes: readonly LinkType[] = ["rod", "rope", "spring"];

/** Fields of one type, from their names between spaces. */
export function typed(type: FieldType, names: string): Fields {
  return Object.fromEntries(names.split(" ").map((name) => [name, type]));
}

/** `required` is names between spaces. */
export function form(fields: Fields, required = ""): Form {
  return { fields, required: required ? required.split(" ") : [] };
}

const vector = form(typed("number", "x y"), "x y");
const corners = "x1 y1 x2 y2";
export const poseFields = typed("number", "cx cy angle");

export const linkTargetFields = typed("number", "x y length");

/** The fields that mean nothing to the engine. */
export const extraFields: Fields = { ...typed("string", "color label image"), data: "any" };

const anyItem: Fields = { ...typed("any", "id kind data"), color: "string" };
const material = typed("number", "restitution friction rollingResistance");
const cloth = typed("number", "sliding rolling spinning");
const anyShape: Fields = {
  ...anyItem,
  ...typed("number", "cx cy r vx vy angle spin damping group mask"),
  ...material,
};
const anyFixed: Fields = {
  ...anyShape,
  ...typed("number", "kick surfaceSpeed"),
  ...typed("boolean", "oneWay sensor solid isBlocked"),
  gravity: vector,
  table: form(cloth),
  move: form({ ...poseFields, seconds: "number" }, "seconds"),
};

export const itemForms: Readonly<Record<ItemKind, Form>> = {
  circle: form(
    {
      ...anyShape,
      ...typed("number", "m ax ay gravityScale spinX spinY inertia motorSpin motorTorque charge"),
      ...typed("boolean", "puck fixedRotation"),
      ...extraFields,
    },
    "cx cy r",
  ),
  fixedCircle: form({ ...anyFixed, ...typed("number", "startAngle endAngle") }, "cx cy r"),
  fixedPolygon: form({ ...anyFixed, ...typed("numbers", "x y"), isClosed: "boolean" }, "x y"),
  link: form(
    {
      ...anyItem,
      ...typed("number", "a b x y length hertz dampingRatio stiffness maxTension"),
      type: "string",
      collide: "boolean",
      move: form({ ...linkTargetFields, seconds: "number" }, "seconds"),
    },
    "a",
  ),
  attractor: form(
    { ...anyItem, ...typed("number", "cx cy strength power r mask") },
    "cx cy strength",
  ),
};

export const segmentForm = form({ ...anyFixed, ...typed("number", corners) }, corners);

export const settingsForm = form({
  solver: "string",
  gravity: vector,
  ...material,
  ...typed("number", "damping stopSpeed maxCollisionsPerStep"),
  table: form({ g: "number", ...cloth }, "g"),
  pairForce: form(typed("number", "strength power"), "strength"),
  bounds: form(typed("number", corners), corners),
});

/** In a scene, a link that ends on a fixed shape gives its place under one of these. */
export const fixedKinds = ["fixedCircle", "fixedPolygon"] as const;

/** A scene's lists, in the order that they are loaded. */
export const sceneLists: readonly { kind: ItemKind; name: string; tutorialName?: string }[] = [
  { kind: "circle", name: "circles", tutorialName: "circleArray" },
  { kind: "fixedCircle", name: "fixedCircles", tutorialName: "fixedCircleArray" },
  { kind: "fixedPolygon", name: "fixedPolygons", tutorialName: "fixedPolygonArray" },
  { kind: "link", name: "links" },
  { kind: "attractor", name: "attractors" },
];
