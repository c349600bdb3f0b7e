/** The plain data that goes into a world and comes out of it. */

export type Kind = "circle" | "fixedCircle" | "fixedPolygon";

export type SolverName = "auto" | "exact" | "contact" | "tutorial";

export interface Vector {
  x: number;
  y: number;
}

/** What any shape may have. In `set`, `undefined` takes back a value that was given. */
export interface CommonFields {
  vx?: number;
  vy?: number;
  /** The share of the approach speed that a bounce keeps, 0 to 1. By default the world's. */
  restitution?: number | undefined;
  /** Coulomb's coefficient. By default the world's. */
  friction?: number | undefined;
  /** Two shapes meet when each one's `group` shares a bit with the other's `mask`. Default 1. */
  group?: number;
  /** By default all 32 bits. */
  mask?: number;
  /** A CSS colour, for drawing. */
  color?: string | undefined;
  /** Your own, kept by reference. */
  data?: unknown;
}

/** A uniform disc that moves and collides. */
export interface CircleFields extends CommonFields {
  cx: number;
  cy: number;
  r: number;
  /** By default πr², following `r` until it is given. */
  m?: number | undefined;
  /** Radians, anticlockwise. */
  angle?: number;
  /** Radians a second, anticlockwise. */
  spin?: number;
}

/** A thin ring that no collision moves, hit from outside and from inside. */
export interface FixedCircleFields extends CommonFields {
  cx: number;
  cy: number;
  r: number;
  /** A sensor stops nothing, and reports the circles that enter and leave it. */
  sensor?: boolean;
}

/** Thin edges and vertices that no collision moves: a segment with two, a point with one. */
export interface FixedPolygonFields extends CommonFields {
  x: readonly number[];
  y: readonly number[];
  isClosed?: boolean;
  /** The vertices are relative to (`cx`, `cy`). */
  cx?: number;
  cy?: number;
  /** A sensor stops nothing, and reports the circles that enter and leave it. */
  sensor?: boolean;
}

/** A fixed polygon of two vertices. */
export interface SegmentFields extends Omit<FixedPolygonFields, "x" | "y" | "isClosed"> {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export type ShapeFields = Partial<CircleFields & FixedCircleFields & FixedPolygonFields>;

interface Stored {
  id: number;
  cx: number;
  cy: number;
  vx: number;
  vy: number;
  group: number;
  mask: number;
  /** Left out where the shape takes it from the world. */
  restitution?: number;
  /** Left out where the shape takes it from the world. */
  friction?: number;
  color?: string;
  data?: unknown;
}

export interface Circle extends Stored {
  kind: "circle";
  r: number;
  m: number;
  angle: number;
  spin: number;
}

export interface FixedCircle extends Stored {
  kind: "fixedCircle";
  r: number;
  sensor: boolean;
}

export interface FixedPolygon extends Stored {
  kind: "fixedPolygon";
  x: number[];
  y: number[];
  isClosed: boolean;
  sensor: boolean;
}

export type Shape = Circle | FixedCircle | FixedPolygon;

export interface Settings {
  solver: SolverName;
  gravity: Vector;
  restitution: number;
  friction: number;
  /** Per second: v = v₀·e^(−damping·t). */
  damping: number;
  /** A circle that damping slows to this speed stops dead. */
  stopSpeed: number;
  /** A step throws where it would pass this. */
  maxCollisionsPerStep: number;
}

export interface Scene extends Partial<Settings> {
  version?: number;
  circles?: readonly CircleFields[];
  fixedCircles?: readonly FixedCircleFields[];
  fixedPolygons?: readonly FixedPolygonFields[];
  /** The tutorial's name for `circles`. */
  circleArray?: readonly CircleFields[];
  /** The tutorial's name for `fixedCircles`. */
  fixedCircleArray?: readonly FixedCircleFields[];
  /** The tutorial's name for `fixedPolygons`. */
  fixedPolygonArray?: readonly FixedPolygonFields[];
}

/** What `toJSON` gives: a scene with every setting and list present. */
export interface SavedScene extends Settings {
  version: number;
  circles: CircleFields[];
  fixedCircles: FixedCircleFields[];
  fixedPolygons: FixedPolygonFields[];
}

/** Every circle, in the order added. The next call of `arrays` may overwrite these. */
export interface CircleArrays {
  readonly count: number;
  readonly id: Uint32Array;
  readonly cx: Float64Array;
  readonly cy: Float64Array;
  readonly r: Float64Array;
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly angle: Float64Array;
}

export interface Filter {
  kind?: Kind;
  /** Only shapes whose `group` shares a bit with this. */
  mask?: number;
}

/** A ray, or a circle of radius `r`, on its way from (x, y) to (x + dx, y + dy). */
export interface Cast {
  x: number;
  y: number;
  dx: number;
  dy: number;
  r?: number;
  /** Only shapes whose `group` shares a bit with this. */
  mask?: number;
  ignore?: number | readonly number[];
}

export interface CastHit {
  id: number;
  /** How much of the way was free, 0 to 1. */
  fraction: number;
  /** The point of contact. */
  x: number;
  y: number;
  /** The normal, facing the caster. */
  nx: number;
  ny: number;
}

export interface HitEvent {
  time: number;
  /** A circle; of two, the lower id. */
  a: number;
  b: number;
  /** The point of contact. */
  x: number;
  y: number;
  /** The normal, from `b` to `a`. */
  nx: number;
  ny: number;
  impulse: number;
}

export interface SensorEvent {
  time: number;
  sensor: number;
  circle: number;
}

export interface Events {
  hit: HitEvent;
  enter: SensorEvent;
  leave: SensorEvent;
}

export interface Stats {
  circles: number;
  /** All so far, walls too. */
  collisions: number;
  kineticEnergy: number;
  /** Zero at the origin. */
  potentialEnergy: number;
  momentum: Vector;
  /** The one in use. */
  solver: Exclude<SolverName, "auto">;
}

/** A world of circles and fixed shapes. A wrong call throws, and leaves the world as it was. */
export interface World {
  /** Seconds stepped so far. */
  readonly time: number;
  /** A copy of the settings; `configure` changes them. */
  readonly settings: Settings;
  /** Rises when a fixed shape is added, set, dragged or removed, so that a drawing can be cached. */
  readonly revision: number;

  /** Gives the new shape's id: a positive integer, increasing, never reused. */
  addCircle(circle: CircleFields): number;
  addFixedCircle(circle: FixedCircleFields): number;
  addFixedPolygon(polygon: FixedPolygonFields): number;
  addSegment(segment: SegmentFields): number;

  /** A plain copy of a shape. Throws for an unknown id. */
  get(id: number): Shape;
  /** As `get`, but typed as that kind, and throws if the shape is of another. */
  get<K extends Kind>(id: number, kind: K): Extract<Shape, { kind: K }>;
  has(id: number): boolean;
  /** Changes the fields that it names. A new position teleports; `dragTo` sweeps. */
  set(id: number, fields: ShapeFields): void;
  /** Whether there was such a shape. */
  remove(id: number): boolean;
  /** Removes every shape. The settings, the time and the listeners stay. */
  clear(): void;

  /** Plain copies, in the order added. */
  circles(): Circle[];
  fixedCircles(): FixedCircle[];
  fixedPolygons(): FixedPolygon[];
  /** The circles as typed arrays, for drawing, with no allocation. */
  arrays(): CircleArrays;
  /** A shape's `color`, without the cost of copying the shape. */
  colorOf(id: number): string | undefined;

  /** Advances `time` by `dt` seconds (default 1/60), then runs the listeners. */
  step(dt?: number): void;
  /** Changes the settings that it names. */
  configure(settings: Partial<Settings>): void;
  /** Adds impulse / mass to a circle's velocity. */
  applyImpulse(id: number, x: number, y: number): void;
  /** Sweeps a shape there now, as a hand would, pushing circles aside. Gives where it ended. */
  dragTo(id: number, x: number, y: number): { cx: number; cy: number };

  /** The ids, ascending, of what the point touches. Fixed circles and closed polygons are filled. */
  queryPoint(x: number, y: number, filter?: Filter): number[];
  queryCircle(x: number, y: number, r: number, filter?: Filter): number[];
  queryRect(x1: number, y1: number, x2: number, y2: number, filter?: Filter): number[];
  /** The first thing that the cast meets, or `null`. It skips sensors. */
  cast(cast: Cast): CastHit | null;

  /** Listens for events, with `id` only that shape's. Gives a function that unsubscribes. */
  on<Type extends keyof Events>(
    type: Type,
    listener: (event: Events[Type]) => void,
    options?: { id?: number },
  ): () => void;

  stats(): Stats;
  /** An independent world, with no listeners, that continues bit for bit as this one would. */
  clone(): World;
  /** The world as a scene, losing no digit. */
  toJSON(): SavedScene;
  /** Frees the world. It may be called twice, and a forgotten world is collected. */
  dispose(): void;
}
