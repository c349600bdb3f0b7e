/** The options of `draw` and `mount`, and their checks. */

import type { Bounds, Circle, FixedCircle, FixedPolygon, Item } from "carom";
import { paintOf } from "./paint.ts";
import { canDraw } from "./pen.ts";

export type FixedShape = FixedCircle | FixedPolygon;

/** What `beforeDraw` and `afterDraw` need to know about the picture. */
export interface Frame {
  /** The length of a CSS pixel, in the world's units. */
  readonly pixel: number;
  /** The part of the world that the canvas shows, with x1 < x2 and y1 < y2. */
  readonly visible: Bounds;
  /** The colour of plain outlines, for drawing of your own that suits the page. */
  readonly ink: string;
  /** Fills upright text at a point of the world. The context's font is in CSS pixels. */
  readonly write: (text: string, x: number, y: number) => void;
}

export interface DrawOptions<Context = CanvasRenderingContext2D> {
  /**
   * The part of the world to show, fitted without stretching. By default the world's `bounds`;
   * with none, the origin is at the centre and a unit is a CSS pixel.
   */
  bounds?: Bounds | undefined;
  /** Labels shapes, and shows their positions and velocities. */
  debug?: boolean | undefined;
  /** Tags everything with its id. In a view it follows `debug` unless it is given. */
  ids?: boolean | undefined;
  /** Draws the axes and a border. */
  axes?: boolean | undefined;
  /** The colour of plain outlines and debug text. By default the canvas's CSS `color`. */
  ink?: string | undefined;
  /** Labels and pictures do not turn with their circles. */
  upright?: boolean | undefined;
  /** A picture covers its circle and is cropped, or with "contain" is whole inside it. */
  imageFit?: "cover" | "contain" | undefined;
  /** Whether a circle's `image` may be fetched and shown. By default any may. */
  canLoadImage?: ((url: URL) => boolean) | undefined;
  /** A circle's `image` cannot be shown, and why. By default the console has a warning. */
  onImageError?: ((error: Error, image: string) => void) | undefined;
  /** Replaces the drawing of a circle. The context is centred on it, upright, in world units. */
  drawCircle?: ((context: Context, circle: Circle) => void) | undefined;
  /** Replaces the drawing of a fixed shape. The context's path is its outline, ready to fill. */
  drawFixed?: ((context: Context, shape: Readonly<FixedShape>) => void) | undefined;
  /** Your own drawing, beneath the shapes. The context is in world coordinates, with y up. */
  beforeDraw?: ((context: Context, frame: Frame) => void) | undefined;
  /** Your own drawing, on top. The context is in world coordinates, with y up. */
  afterDraw?: ((context: Context, frame: Frame) => void) | undefined;
}

export interface ViewOptions extends DrawOptions {
  /** Hover, drag and throw, with mouse, pen and touch. With "circles", nothing else is taken. */
  interactive?: boolean | "circles" | undefined;
  /** Whether this one may be dragged, of those that `interactive` allows. */
  canGrab?: ((shape: Item) => boolean) | undefined;
  /** A press that was not a drag, by mouse or finger. It leaves the motion alone. */
  onTap?: ((shape: Item, event: PointerEvent) => void) | undefined;
  onGrab?: ((shape: Item) => void) | undefined;
  /** Comes once after each `onGrab`. A thrown circle has its new velocity. */
  onRelease?: ((shape: Item) => void) | undefined;
  /** Keeps walls on the view's edges, and the circles within them. "open" has no ceiling. */
  walls?: boolean | "open" | undefined;
  /** Seconds of the world for each real second, up to 1,000. Default 1. */
  speed?: number | undefined;
  /** Your own logic, before each step of `dt` seconds. `dt` is never 0. */
  beforeStep?: ((dt: number) => void) | undefined;
  /** The drawing callbacks do not animate: they are called after a change or `redraw()` alone. */
  drawOnDemand?: boolean | undefined;
  /** A frame threw and the view has paused. By default the error goes to the console. */
  onError?: ((error: unknown) => void) | undefined;
}

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

export type Rules = Readonly<Record<string, Rule>>;

const MAX_SPEED = 1000;

function isBounds(value: unknown): boolean {
  const { x1, y1, x2, y2 } = Object(value) as Bounds;
  return [x1, y1, x2, y2].every(Number.isFinite) && x1 !== x2 && y1 !== y2;
}

const flag: Rule = ["true or false", (value) => typeof value === "boolean"];
const flagOr = (word: string): Rule => [
  `true, false or "${word}"`,
  (value) => typeof value === "boolean" || value === word,
];
const callback: Rule = ["a function", (value) => typeof value === "function"];

export const viewRules: Record<keyof ViewOptions, Rule> = {
  bounds: ["{ x1, y1, x2, y2 } with a finite width and height that are not 0", isBounds],
  debug: flag,
  ids: flag,
  axes: flag,
  ink: ["a CSS colour", (value) => typeof value === "string" && (!canDraw() || !!paintOf(value))],
  upright: flag,
  imageFit: ['"cover" or "contain"', (value) => value === "cover" || value === "contain"],
  canLoadImage: callback,
  onImageError: callback,
  drawCircle: callback,
  drawFixed: callback,
  beforeDraw: callback,
  afterDraw: callback,
  interactive: flagOr("circles"),
  canGrab: callback,
  onTap: callback,
  onGrab: callback,
  onRelease: callback,
  walls: flagOr("open"),
  speed: [
    `a number above 0, up to ${MAX_SPEED}`,
    (value) => typeof value === "number" && value > 0 && value <= MAX_SPEED,
  ],
  beforeStep: callback,
  drawOnDemand: flag,
  onError: callback,
};

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (value instanceof Promise) return "a promise: await it first";
  if (value?.constructor !== Object) return String(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${String(field)}`);
  return `{ ${fields.join(", ")} }`;
}

export function refuse(call: string, name: string, expected: string, value: unknown): never {
  throw new TypeError(`${call}: ${name} must be ${expected}, got ${describe(value)}`);
}

export function checkWorld(call: string, world: unknown): void {
  if (!("arrays" in Object(world))) refuse(call, "world", "a world from createWorld", world);
}

function checkOption(call: string, name: string, value: unknown, rules: Rules): void {
  if (!Object.hasOwn(rules, name)) {
    const known = Object.keys(rules).join(", ");
    throw new TypeError(`${call}: unknown option ${describe(name)}; there are ${known}`);
  }
  const [expected, accepts] = rules[name];
  if (value !== undefined && !accepts(value)) refuse(call, name, expected, value);
}

export function checkOptions(call: string, options: unknown, rules: Rules = viewRules): void {
  if (typeof options !== "object" || !options) refuse(call, "options", "an object", options);
  for (const [name, value] of Object.entries(options)) checkOption(call, name, value, rules);
}

/** A copy of `options` that checks each later assignment, and then calls `onChange`. */
export function liveOptions<Options extends object = ViewOptions>(
  call: string,
  options: Options,
  onChange?: () => void,
  rules: Rules = viewRules,
): Options {
  checkOptions(call, options, rules);
  return new Proxy(
    { ...options },
    {
      set(target, name, value) {
        checkOption(call, String(name), value, rules);
        Reflect.set(target, name, value);
        onChange?.();
        return true;
      },
      deleteProperty(target, name) {
        Reflect.deleteProperty(target, name);
        onChange?.();
        return true;
      },
    },
  );
}
