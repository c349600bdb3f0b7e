/** What the editor does alike with shapes, links and attractors: name, add, outline and move them. */

import type { AttractorFields, CircleFields, FixedCircleFields, FixedPolygonFields } from "carom";
import type { Circle, Item, LinkFields, Vector, World } from "carom";
import { centreOf, minus, plus, sweepOf, verticesOf } from "../geometry.ts";
import { farEndOf, pointOn } from "./link-ends.ts";

/** An item, or what is to become one. */
export type Figure =
  | ({ kind: "circle" } & CircleFields)
  | ({ kind: "fixedCircle" } & FixedCircleFields)
  | ({ kind: "fixedPolygon"; cx: number; cy: number } & FixedPolygonFields)
  | ({ kind: "link" } & LinkFields)
  | ({ kind: "attractor" } & AttractorFields);

/** In CSS pixels, the ring that marks a point. */
const POINT_RADIUS = 9;

function nounFor(item: Item): string {
  if (item.kind === "circle") return item.puck ? "Puck" : "Circle";
  if (item.kind === "attractor") return "Attractor";
  if (item.kind === "link") return item.type[0].toUpperCase() + item.type.slice(1);
  if (item.table) return "Patch";
  if (item.sensor) return item.gravity || item.damping !== undefined ? "Zone" : "Sensor";
  if (item.kind === "fixedCircle") return item.startAngle === undefined ? "Fixed circle" : "Arc";
  return item.spin ? "Rotor" : item.x.length === 2 ? "Segment" : "Polygon";
}

/** Its kind and its id, and its label if it has one. */
export function nameOf(item: Item): string {
  const label = item.kind === "circle" && item.label ? ` (${item.label})` : "";
  return `${nounFor(item)} ${item.id}${label}`;
}

export function addFigure(world: World, figure: Figure): number {
  if (figure.kind === "circle") return world.addCircle(figure);
  if (figure.kind === "fixedCircle") return world.addFixedCircle(figure);
  if (figure.kind === "fixedPolygon") return world.addFixedPolygon(figure);
  return figure.kind === "link" ? world.addLink(figure) : world.addAttractor(figure);
}

/** Adds the outline to the context's path. `pixel` is the length of a CSS pixel in the world. */
export function traceFigure(path: CanvasPath, world: World, figure: Figure, pixel: number): void {
  if (figure.kind === "link") {
    const ends = [centreOf(world.poseOf(figure.a)), farEndOf(world, figure)];
    for (const end of ends) path.lineTo(end.x, end.y);
  } else if (figure.kind === "fixedPolygon") {
    for (const { x, y } of verticesOf(figure)) path.lineTo(x, y);
    if (figure.isClosed || figure.x.length === 1) path.closePath();
  } else if (figure.kind === "fixedCircle") {
    path.arc(figure.cx, figure.cy, figure.r, ...sweepOf(figure));
  } else path.arc(figure.cx, figure.cy, figure.r ?? POINT_RADIUS * pixel, 0, 2 * Math.PI);
}

/** The point by which it is moved. A link between two circles has none. */
export function placeOf(world: World, item: Item): Vector | undefined {
  if (item.kind !== "link") return centreOf(item);
  return item.x === undefined ? undefined : farEndOf(world, item);
}

function setPlace(world: World, item: Item, to: Vector): void {
  world.set(item.id, item.kind === "link" ? pointOn(world, item.b, to) : { cx: to.x, cy: to.y });
}

/** A circle that is pressed against something rests on it, until it is pulled right through. */
function restingPlace(world: World, circle: Circle, to: Vector): Vector {
  const { id, cx, cy, r, mask } = circle;
  const way = minus(to, centreOf(circle));
  const hit = world.cast({ x: cx, y: cy, dx: way.x, dy: way.y, r, mask, ignore: id });
  if (!hit || !world.queryCircle(to.x, to.y, r).includes(hit.id)) return to;
  const depth = (hit.fraction - 1) * (way.x * hit.nx + way.y * hit.ny);
  return depth < 2 * r ? plus(to, { x: hit.nx, y: hit.ny }, depth) : to;
}

/** Moves an item as one arranges a paused scene: nothing else moves, but what is linked to it. */
export function arrange(world: World, item: Item, to: Vector): void {
  if (item.kind !== "circle") setPlace(world, item, to);
  else if (world.links().some(({ a, b }) => a === item.id || b === item.id)) {
    world.dragTo(item.id, to.x, to.y);
  } else setPlace(world, item, restingPlace(world, world.get(item.id, "circle"), to));
}

/** The first few hundred of each kind, which is as many as a person would page through. */
export function listItems(world: World): Item[] {
  const first = <Type>(items: ArrayLike<Type>): Type[] =>
    Array.from({ length: Math.min(items.length, 300) }, (_, i) => items[i]);
  const others = [world.fixedCircles(), world.fixedPolygons(), world.links(), world.attractors()];
  const circles = first(world.arrays().id).map((id) => world.get(id));
  return [...circles, ...others.flatMap((items) => first<Item>(items))];
}
