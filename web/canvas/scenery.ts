/** Copies of all in a world but its circles, made again only when its `revision` says so. */

import type { Attractor, FixedPolygon, Link, World } from "carom";
import { viewWallData } from "../api/fields.ts";
import type { FixedShape } from "./options.ts";

export interface Scenery {
  /** In the order added. It is `still` and `moving` together. */
  readonly shapes: readonly FixedShape[];
  readonly still: readonly FixedShape[];
  /** These look different from frame to frame, without a new revision. */
  readonly moving: readonly FixedShape[];
  /** Those that a view keeps on its edges. They are no part of the scene. */
  readonly walls: readonly FixedPolygon[];
  /** Whether any shape is a patch of cloth. */
  readonly hasPatches: boolean;
  readonly links: readonly Link[];
  /** Those of `links` that have a `maxTension`. */
  readonly breakable: readonly Link[];
  readonly attractors: readonly Attractor[];
}

interface Copies extends Scenery {
  revision: number;
  time: number;
  movingLinks: readonly Link[];
}

const copiesByWorld = new WeakMap<World, Copies>();

function isMoving({ vx, vy, spin, move, surfaceSpeed }: FixedShape): boolean {
  return Boolean(vx || vy || spin || move || surfaceSpeed);
}

function copyAll(world: World): Copies {
  const polygons = world.fixedPolygons();
  const isWall = ({ data }: FixedPolygon): boolean => data === viewWallData;
  const shapes = [...world.fixedCircles(), ...polygons.filter((polygon) => !isWall(polygon))];
  shapes.sort((a, b) => a.id - b.id);
  const links = world.links();
  return {
    revision: world.revision,
    time: world.time,
    shapes,
    still: shapes.filter((shape) => !isMoving(shape)),
    moving: shapes.filter(isMoving),
    walls: polygons.filter(isWall),
    hasPatches: shapes.some(({ table }) => table !== undefined),
    links,
    breakable: links.filter(({ maxTension }) => maxTension !== undefined),
    movingLinks: links.filter(({ move }) => move),
    attractors: world.attractors(),
  };
}

/** The same object until the next revision, with its moving shapes and links brought up to date. */
export function sceneryOf(world: World): Scenery {
  let copies = copiesByWorld.get(world);
  if (copies?.revision !== world.revision) copiesByWorld.set(world, (copies = copyAll(world)));
  if (copies.time !== world.time) {
    copies.time = world.time;
    for (const shape of copies.moving) {
      Object.assign(shape, shape.move ? world.get(shape.id) : world.poseOf(shape.id));
    }
    for (const link of copies.movingLinks) Object.assign(link, world.get(link.id, "link"));
  }
  return copies;
}

/** A view may outlive its world, as when a component frees the two in either order. */
export function isDisposed(world: World): boolean {
  try {
    return Number.isNaN(world.time);
  } catch {
    return true;
  }
}
