/** The plain data that goes into a world and comes out of it. */

/** The kinds of shape. Links and attractors have ids too, but are not shapes. */
export type Kind = "circle" | "fixedCircle" | "fixedPolygon";

export type SolverName = "auto" | "exact" | "tutorial";

export interface Vector {
  x: number;
  y: number;
}

/** A rectangle of the world, by two opposite corners. */
export interface Bounds {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

/** Where a shape is, and how it is turned. */
export interface Pose {
  cx: number;
  cy: number;
  angle: number;
}

/** What is left of a `moveTo`. */
export interface Move extends Partial<Pose> {
  seconds: number;
}

/** What a table does to the balls on it. */
export interface Cloth {
  /** Coulomb's coefficient between a ball and the cloth. Default 0.2. */
  sliding: number;
  /** A rolling ball slows at this × `g`. Default 0.01. */
  rolling: number;
  /** Radians a second that `spin` loses in each second. Default 10.9. */
  spinning: number;
}

export type ClothFields = { [Name in keyof Cloth]?: Cloth[Name] | undefined };

/** A level table seen from above, on which circles lie as solid spheres. */
export interface Table extends Cloth {
  /** The gravity that presses them onto it. */
  g: number;
}

export type TableFields = ClothFields & { g: number };

/** What any shape may have. In `set`, `undefined` resets any optional field. */
export interface CommonFields {
  vx?: number | undefined;
  vy?: number | undefined;
  /** The share of the approach speed that a bounce keeps: 0 to 1, or on a fixed shape to 2. By default the world's. */
  restitution?: number | undefined;
  /** Coulomb's coefficient. By default the world's. */
  friction?: number | undefined;
  /** A torque of this × the normal force × the radius opposes rolling. By default the world's. */
  rollingResistance?: number | undefined;
  /** Two shapes meet when each one's `group` shares a bit with the other's `mask`. Default 1. */
  group?: number | undefined;
  /** By default all 32 bits. */
  mask?: number | undefined;
  /** A CSS colour, for drawing. */
  color?: string | undefined;
  /** Your own, kept by reference. */
  data?: unknown;
}

/** What any fixed shape may have. */
export interface FixedFields extends CommonFields {
  /** It is turned about (`cx`, `cy`): radians, anticlockwise. */
  angle?: number | undefined;
  /** Radians a second, anticlockwise. */
  spin?: number | undefined;
  /** A sensor stops nothing, and reports the circles that enter and leave it. */
  sensor?: boolean | undefined;
  /** It stops only circles that come from the left of its edges, or from outside a fixed circle. */
  oneWay?: boolean | undefined;
  /** A circle leaves it at restitution × approach + `kick` along the normal. */
  kick?: number | undefined;
  /** Its outline runs like a belt, from each vertex to the next or anticlockwise. */
  surfaceSpeed?: number | undefined;
  /** For a sensor: replaces the world's for a circle whose centre is inside. */
  gravity?: Vector | undefined;
  /** For a sensor: replaces the world's for a circle whose centre is inside. */
  damping?: number | undefined;
  /** A whole ring or a closed polygon has no inside: a circle that is there is moved out. */
  solid?: boolean | undefined;
  /** Read only: it is waiting for room, and so is not moving at its rates. */
  isBlocked?: boolean | undefined;
  /** For a sensor: replaces the table's values for a circle whose centre is inside. */
  table?: ClothFields | undefined;
  /** What is left of a `moveTo`. It sets the rates of what it names. */
  move?: Move | undefined;
}

/** A disc that moves and collides. */
export interface CircleFields extends CommonFields {
  cx: number;
  cy: number;
  r: number;
  /** By default πr², following `r` until it is given. */
  m?: number | undefined;
  /** Radians, anticlockwise. */
  angle?: number | undefined;
  /** Radians a second, anticlockwise. */
  spin?: number | undefined;
  /** On a table: spin about the world's x and y axes. Rolling along +x, `spinY` is vx / r. */
  spinX?: number | undefined;
  spinY?: number | undefined;
  /** On a table: a flat disc, which never rolls. */
  puck?: boolean | undefined;
  /** Its moment of inertia over m·r². By default 0.5, or 0.4 for a ball on a table. A hoop's is 1. */
  inertia?: number | undefined;
  /** No contact changes its spin. */
  fixedRotation?: boolean | undefined;
  /** A torque of at most `motorTorque` drives its spin towards `motorSpin`. */
  motorSpin?: number | undefined;
  motorTorque?: number | undefined;
  /** For the setting `pairForce`. */
  charge?: number | undefined;
  /** A steady acceleration of its own: thrust, steering, wind. */
  ax?: number | undefined;
  ay?: number | undefined;
  /** Multiplies the gravity that it feels. Default 1; a balloon's is negative. */
  gravityScale?: number | undefined;
  /** By default its zone's, or the world's. */
  damping?: number | undefined;
  /** Text that is drawn inside it. */
  label?: string | undefined;
  /** The URL of a picture that is drawn on it. */
  image?: string | undefined;
}

/** A thin ring that no collision moves, hit from outside and from inside. */
export interface FixedCircleFields extends FixedFields {
  cx: number;
  cy: number;
  r: number;
  /** Both or neither: only the arc from the first anticlockwise to the second, in its own frame. */
  startAngle?: number | undefined;
  endAngle?: number | undefined;
}

/** Thin edges and vertices that no collision moves: a segment with two, a point with one. */
export interface FixedPolygonFields extends FixedFields {
  x: readonly number[];
  y: readonly number[];
  isClosed?: boolean | undefined;
  /** The vertices are relative to (`cx`, `cy`). */
  cx?: number | undefined;
  cy?: number | undefined;
  /** Its edges and vertices are thickened by this radius, so a segment is a capsule. */
  r?: number | undefined;
}

/** A fixed polygon of two vertices. */
export interface SegmentFields extends Omit<FixedPolygonFields, "x" | "y" | "isClosed"> {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

export type ShapeFields = Partial<CircleFields & FixedCircleFields & FixedPolygonFields>;

/** What `get` gives: these fields always have a value, and the others only where they were given. */
type Stored<Fields, Always extends keyof Fields> = Fields & { id: number } & {
  [Name in Always]-?: Exclude<Fields[Name], undefined>;
};

type OfAnyShape = "cx" | "cy" | "r" | "vx" | "vy" | "angle" | "spin" | "group" | "mask";
type OfAnyFixed =
  OfAnyShape | "oneWay" | "kick" | "surfaceSpeed" | "sensor" | "solid" | "isBlocked";

export interface Circle extends Stored<
  CircleFields,
  | OfAnyShape
  | "m"
  | "ax"
  | "ay"
  | "gravityScale"
  | "spinX"
  | "spinY"
  | "puck"
  | "fixedRotation"
  | "motorSpin"
  | "motorTorque"
  | "charge"
> {
  kind: "circle";
}

export interface FixedCircle extends Stored<FixedCircleFields, OfAnyFixed> {
  kind: "fixedCircle";
}

export interface FixedPolygon extends Stored<FixedPolygonFields, OfAnyFixed | "isClosed"> {
  kind: "fixedPolygon";
  x: number[];
  y: number[];
}

export type Shape = Circle | FixedCircle | FixedPolygon;

/** A rod holds its length, a rope holds at most its length, and a spring swings about it. */
export type LinkType = "rod" | "rope" | "spring";

/** Where a link's point is, and how long it is. */
export interface LinkTarget {
  x: number;
  y: number;
  length: number;
}

/** What is left of a link's `moveTo`. */
export interface LinkMove extends Partial<LinkTarget> {
  seconds: number;
}

/** Joins the centre of a circle to that of another, or to a point. It has no mass. */
export interface LinkFields {
  /** A circle's id, or in a scene its place in `circles`, from 0. */
  a: number;
  /**
   * Another circle, as `a` is. Without it, the other end is the point (`x`, `y`); with the id of a
   * fixed shape, that point in the shape's own frame.
   */
  b?: number | undefined;
  x?: number | undefined;
  y?: number | undefined;
  /** Default "rod". */
  type?: LinkType | undefined;
  /** By default the present distance. */
  length?: number | undefined;
  /** How often a spring's two ends alone would swing in a second. Default 2. Over 480 it is a rod. */
  hertz?: number | undefined;
  /** A spring's: 0, the default, swings for ever, and 1 comes to rest soonest. */
  dampingRatio?: number | undefined;
  /** A spring's force for each unit of stretch, in place of `hertz`. */
  stiffness?: number | undefined;
  /** Past this pull or push it is removed, and "break" fires. */
  maxTension?: number | undefined;
  /** Whether its two ends collide with each other. Default true. */
  collide?: boolean | undefined;
  move?: LinkMove | undefined;
  color?: string | undefined;
  data?: unknown;
}

/** It has `x` and `y` unless `b` is a circle. */
export interface Link extends LinkFields {
  id: number;
  kind: "link";
  type: LinkType;
  length: number;
  hertz: number;
  dampingRatio: number;
  collide: boolean;
}

/** Accelerates circles towards its centre by `strength` × distance^`power`. */
export interface AttractorFields {
  cx: number;
  cy: number;
  /** A negative one repels. */
  strength: number;
  /** −2 (the default), −1, 0 or 1. */
  power?: number | undefined;
  /** How far it reaches. By default everywhere. */
  r?: number | undefined;
  /** It pulls the circles whose `group` shares a bit with this. By default all 32 bits. */
  mask?: number | undefined;
  color?: string | undefined;
  data?: unknown;
}

export interface Attractor extends AttractorFields {
  id: number;
  kind: "attractor";
  power: number;
  mask: number;
}

/** Whatever has an id. */
export type Item = Shape | Link | Attractor;

/** Two charged circles draw each other with `strength` × both charges × distance^`power`. */
export interface PairForce {
  strength: number;
  /** −2 (the default), −1, 0 or 1. */
  power: number;
}

export interface Settings {
  solver: SolverName;
  gravity: Vector;
  restitution: number;
  friction: number;
  /** A torque of this × the normal force × the radius opposes rolling. */
  rollingResistance: number;
  /** Per second: v = v₀·e^(−damping·t). */
  damping: number;
  /** A circle that damping slows to this speed stops dead. */
  stopSpeed: number;
  /** A step throws where it would pass this. */
  maxCollisionsPerStep: number;
  /** With it, `gravity` is a tilt. */
  table?: Table | undefined;
  pairForce?: PairForce | undefined;
  /** What a view shows when it is given none. It has no effect on the physics. */
  bounds?: Bounds | undefined;
}

interface GivenSettings extends Omit<Settings, "table" | "pairForce"> {
  table: TableFields;
  pairForce: { strength: number; power?: number | undefined };
}

/** Any of the settings. `undefined` stands for the default. */
export type SettingsFields = { [Name in keyof GivenSettings]?: GivenSettings[Name] | undefined };

export interface SceneFixedCircle extends FixedCircleFields {
  /** How many of `fixedPolygons` are added before it, as the later of two zones wins. */
  after?: number;
}

export interface SceneLink extends LinkFields {
  /** In place of `b`: the place, from 0, of the fixed shape that it ends on. */
  fixedCircle?: number;
  fixedPolygon?: number;
}

export interface Scene extends SettingsFields {
  version?: number;
  circles?: readonly CircleFields[];
  fixedCircles?: readonly SceneFixedCircle[];
  fixedPolygons?: readonly FixedPolygonFields[];
  links?: readonly SceneLink[];
  attractors?: readonly AttractorFields[];
  /** The tutorial's name for `circles`. */
  circleArray?: readonly CircleFields[];
  /** The tutorial's name for `fixedCircles`. */
  fixedCircleArray?: readonly FixedCircleFields[];
  /** The tutorial's name for `fixedPolygons`. */
  fixedPolygonArray?: readonly FixedPolygonFields[];
}

/** What `toJSON` gives: a scene that leaves out every default, and every empty list. */
export interface SavedScene extends Partial<Settings> {
  version: number;
  circles?: CircleFields[];
  fixedCircles?: SceneFixedCircle[];
  fixedPolygons?: FixedPolygonFields[];
  links?: SceneLink[];
  attractors?: AttractorFields[];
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
  readonly spinX: Float64Array;
  readonly spinY: Float64Array;
}

/** New values for many circles. Each column that is given has one value for each circle. */
export interface CircleColumns {
  /** Without it, every circle, in the order of `arrays()`. */
  id?: ArrayLike<number>;
  cx?: ArrayLike<number>;
  cy?: ArrayLike<number>;
  r?: ArrayLike<number>;
  vx?: ArrayLike<number>;
  vy?: ArrayLike<number>;
  ax?: ArrayLike<number>;
  ay?: ArrayLike<number>;
  spinX?: ArrayLike<number>;
  spinY?: ArrayLike<number>;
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

/** A fixed shape has halted, rather than crush a circle. */
export interface BlockedEvent {
  time: number;
  shape: number;
  circle: number;
}

/** A touch that began with a hit has ended. */
export interface PartEvent {
  time: number;
  a: number;
  b: number;
}

/** A link has passed its `maxTension`, and is gone. */
export interface BreakEvent {
  time: number;
  link: number;
  a: number;
  /** Unless it ended at a point of the world. */
  b?: number;
}

export interface Events {
  part: PartEvent;
  break: BreakEvent;
  hit: HitEvent;
  enter: SensorEvent;
  leave: SensorEvent;
  blocked: BlockedEvent;
}

export interface Stats {
  circles: number;
  /** All so far, walls too. */
  collisions: number;
  kineticEnergy: number;
  /** Of gravity, which has none at the origin, and of springs, attractors and charges. */
  potentialEnergy: number;
  momentum: Vector;
}

/** A world of circles and fixed shapes. A wrong call throws, and leaves the world as it was. */
export interface World {
  /** Seconds stepped so far. */
  readonly time: number;
  /** A copy of the settings; `configure` changes them. */
  readonly settings: Settings;
  /** Rises when a fixed shape, link or attractor is edited, so that a drawing can be cached. */
  readonly revision: number;

  /** Gives the new shape's id: a positive integer, increasing, never reused. */
  addCircle(circle: CircleFields): number;
  addFixedCircle(circle: FixedCircleFields): number;
  addFixedPolygon(polygon: FixedPolygonFields): number;
  addSegment(segment: SegmentFields): number;
  addLink(link: LinkFields): number;
  addAttractor(attractor: AttractorFields): number;

  /** A plain copy of a shape. Throws for an unknown id. */
  get(id: number): Shape;
  /** A plain copy of a thing of that kind, typed as such. Throws for one of another. */
  get<K extends Item["kind"]>(id: number, kind: K): Extract<Item, { kind: K }>;
  has(id: number): boolean;
  /** Changes the fields that it names. A new position teleports; `dragTo` sweeps. */
  set(id: number, fields: ShapeFields | Partial<LinkFields> | Partial<AttractorFields>): void;
  /** Sets many circles in one call. It checks everything before it changes anything. */
  setArrays(columns: CircleColumns): void;
  /** Whether there was such a thing. A shape's links go with it. */
  remove(id: number): boolean;
  /** Removes every shape, link and attractor. The settings, the time and the listeners stay. */
  clear(): void;

  /** Plain copies, in the order added. */
  circles(): Circle[];
  fixedCircles(): FixedCircle[];
  fixedPolygons(): FixedPolygon[];
  links(): Link[];
  attractors(): Attractor[];
  /** The circles as typed arrays, for drawing, with no allocation. */
  arrays(): CircleArrays;
  /** A shape's `color`, without the cost of copying the shape. */
  colorOf(id: number): string | undefined;
  /** A circle's `label`, likewise. */
  labelOf(id: number): string | undefined;
  /** A circle's `image`, likewise. */
  imageOf(id: number): string | undefined;
  /** Where a shape is and how it is turned, without a copy of its vertices. */
  poseOf(id: number): Pose;

  /** Advances `time` by `dt` seconds (default 1/60), then runs the listeners. */
  step(dt?: number): void;
  /** Changes the settings that it names. `undefined` resets one. */
  configure(settings: SettingsFields): void;
  /** Adds impulse / mass to a circle's velocity. */
  applyImpulse(id: number, x: number, y: number): void;
  /** Sweeps a shape there now, as a hand would, pushing circles aside. Gives where it ended. */
  dragTo(id: number, x: number, y: number): { cx: number; cy: number };
  /** Takes a fixed shape, or a link's point or length, there at a steady rate, and stops it exactly there after `seconds`. */
  moveTo(id: number, target: Partial<Pose> | Partial<LinkTarget>, seconds: number): void;
  /** The force in a link now, negative when it pushes. */
  tensionOf(id: number): number;

  /** The ids, ascending, of the shapes that this one touches now. */
  touching(id: number): number[];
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
  /** The whole state, for `createWorld` or `restore`. Taking one changes no bit. */
  snapshot(): Uint8Array;
  /** Continues bit for bit as the snapshot's world did. Listeners and views stay. */
  restore(snapshot: Uint8Array | ArrayBuffer): void;
  /** A short string, equal for worlds in the same state. */
  hash(): string;
  /** Frees the world. It may be called twice, and a forgotten world is collected. */
  dispose(): void;
}
