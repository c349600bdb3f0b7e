/** The names and types of a scene's fields: the one list that the API and the file reader share. */

import type { Kind, SolverName } from "./types.ts";

export type FieldType = "number" | "boolean" | "string" | "numbers" | "vector" | "bounds" | "any";
export type Fields = Readonly<Record<string, FieldType>>;

/** The newest scene format. */
export const sceneVersion = 2;

// The engine knows kinds and solvers by their places in these lists.
export const kinds: readonly Kind[] = ["circle", "fixedCircle", "fixedPolygon"];
export const solverNames: readonly SolverName[] = ["auto", "exact", "contact", "tutorial"];

const commonFields: Fields = {
  id: "any",
  kind: "any",
  cx: "number",
  cy: "number",
  vx: "number",
  vy: "number",
  restitution: "number",
  friction: "number",
  group: "number",
  mask: "number",
  color: "string",
  data: "any",
};

export const shapeFields: Readonly<Record<Kind, Fields>> = {
  circle: {
    ...commonFields,
    r: "number",
    m: "number",
    angle: "number",
    spin: "number",
    label: "string",
    image: "string",
  },
  fixedCircle: { ...commonFields, r: "number", sensor: "boolean" },
  fixedPolygon: {
    ...commonFields,
    x: "numbers",
    y: "numbers",
    isClosed: "boolean",
    sensor: "boolean",
  },
};

export const segmentFields: Fields = {
  ...commonFields,
  x1: "number",
  y1: "number",
  x2: "number",
  y2: "number",
  sensor: "boolean",
};

export const requiredFields: Readonly<Record<Kind, readonly string[]>> = {
  circle: ["cx", "cy", "r"],
  fixedCircle: ["cx", "cy", "r"],
  fixedPolygon: ["x", "y"],
};

export const settingFields: Fields = {
  solver: "string",
  gravity: "vector",
  restitution: "number",
  friction: "number",
  damping: "number",
  stopSpeed: "number",
  maxCollisionsPerStep: "number",
  bounds: "bounds",
};

export const boundsFields: Fields = { x1: "number", y1: "number", x2: "number", y2: "number" };

/** What a scene of version 1 cannot hold. */
export const version2Fields: readonly string[] = ["bounds", "label", "image"];

/** A scene's lists, each with its name here and in the tutorial. */
export const sceneLists: readonly { kind: Kind; name: string; tutorialName: string }[] = [
  { kind: "circle", name: "circles", tutorialName: "circleArray" },
  { kind: "fixedCircle", name: "fixedCircles", tutorialName: "fixedCircleArray" },
  { kind: "fixedPolygon", name: "fixedPolygons", tutorialName: "fixedPolygonArray" },
];
