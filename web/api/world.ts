import { setArrays } from "./arrays.ts";
import { asChoice, asFields, asId, asNumber, bytesOf, isId } from "./checks.ts";
import { attempt, engine, listed } from "./engine.ts";
import {
  form,
  itemKinds,
  linkTargetFields,
  poseFields,
  settingsForm,
  type ItemKind,
} from "./fields.ts";
import type { Extras } from "./items.ts";
import { Parts } from "./parts.ts";
import { cast, query } from "./queries.ts";
import { loadScene, saveScene } from "./scene.ts";
import { restoreSnapshot, takeSnapshot } from "./snapshot.ts";
import { type Change, TIE, type Tie } from "./tie.ts";
import type * as Api from "./types.ts";

type ItemOf<K extends ItemKind> = Extract<Api.Item, { kind: K }>;

const targetForm = form(poseFields);
const linkTargetForm = form(linkTargetFields);

interface State extends Tie {
  /** Gone once the world is disposed. */
  parts: Parts | undefined;
}

/** The calls are documented on the interface. It has no `#` members, which a Proxy cannot reach. */
export class World implements Api.World {
  declare readonly [TIE]: () => State;

  private constructor(parts: Parts) {
    const state: State = { world: this, watchers: new Set(), parts };
    Object.defineProperty(this, TIE, { value: () => state });
  }

  static from(source: unknown): World {
    const where = "createWorld";
    const parts = new Parts(where);
    try {
      (bytesOf(source) ? restoreSnapshot : loadScene)(where, parts, source);
    } catch (error) {
      parts.dispose();
      throw error;
    }
    return new World(parts);
  }

  get time(): number {
    return partsOf(this, "time").inner.time();
  }

  get settings(): Api.Settings {
    return partsOf(this, "settings").settings.read("settings");
  }

  get revision(): number {
    return Number(partsOf(this, "revision").inner.revision());
  }

  addCircle(circle: Api.CircleFields): number {
    return add(this, "addCircle", "circle", circle);
  }

  addFixedCircle(circle: Api.FixedCircleFields): number {
    return add(this, "addFixedCircle", "fixedCircle", circle);
  }

  addFixedPolygon(polygon: Api.FixedPolygonFields): number {
    return add(this, "addFixedPolygon", "fixedPolygon", polygon);
  }

  addSegment(segment: Api.SegmentFields): number {
    return changing(this, "addSegment").items.addSegment("addSegment", segment);
  }

  addLink(link: Api.LinkFields): number {
    return add(this, "addLink", "link", link);
  }

  addAttractor(attractor: Api.AttractorFields): number {
    return add(this, "addAttractor", "attractor", attractor);
  }

  get(id: number): Api.Shape;
  get<K extends ItemKind>(id: number, kind: K): ItemOf<K>;
  get(id: number, kind?: ItemKind): Api.Item {
    const item = partsOf(this, "get").items.get("get", id);
    // `ids.map(world.get, world)` passes an index, which is no kind.
    if (typeof kind !== "string" || asChoice("get", "kind", kind, itemKinds) === item.kind) {
      return item;
    }
    const article = kind === "attractor" ? "an" : "a";
    throw new RangeError(`get: the shape with id ${id} is not ${article} ${kind}`);
  }

  has(id: number): boolean {
    const { inner } = partsOf(this, "has");
    return isId("has", id) && inner.has(id);
  }

  set(id: number, fields: object): void {
    changing(this, "set").items.set("set", id, fields);
  }

  setArrays(columns: Api.CircleColumns): void {
    setArrays("setArrays", changing(this, "setArrays").inner, columns);
  }

  remove(id: number): boolean {
    const { items, listeners } = changing(this, "remove");
    const wasThere = isId("remove", id) && items.remove("remove", id);
    if (wasThere) listeners.noteRemoval(id);
    return wasThere;
  }

  clear(): void {
    const { items, listeners } = changing(this, "clear");
    items.clear("clear");
    listeners.noteRemoval();
  }

  circles(): Api.Circle[] {
    return all(this, "circles", "circle");
  }

  fixedCircles(): Api.FixedCircle[] {
    return all(this, "fixedCircles", "fixedCircle");
  }

  fixedPolygons(): Api.FixedPolygon[] {
    return all(this, "fixedPolygons", "fixedPolygon");
  }

  links(): Api.Link[] {
    return all(this, "links", "link");
  }

  attractors(): Api.Attractor[] {
    return all(this, "attractors", "attractor");
  }

  arrays(): Api.CircleArrays {
    return partsOf(this, "arrays").arrays("arrays").read("arrays");
  }

  colorOf(id: number): string | undefined {
    return extrasOf(this, "colorOf", id)?.color;
  }

  labelOf(id: number): string | undefined {
    return extrasOf(this, "labelOf", id)?.label;
  }

  imageOf(id: number): string | undefined {
    return extrasOf(this, "imageOf", id)?.image;
  }

  poseOf(id: number): Api.Pose {
    const { inner } = partsOf(this, "poseOf");
    return attempt("poseOf", () => inner.poseOf(asId("poseOf", id))) as Api.Pose;
  }

  step(dt: number = 1 / 60): void {
    const { inner, items, listeners } = changing(this, "step", "step");
    if (listeners.isDelivering) throw new TypeError("step: a listener may not call step");
    asNumber("step", "dt", dt);
    const errors: unknown[] = [];
    try {
      if (attempt("step", () => inner.step(dt))) items.forgetLost();
    } catch (error) {
      // A step that fails part of the way has still had its events.
      errors.push(error);
    }
    listeners.deliver("step", errors);
    if (errors.length > 0) throw errors[0];
  }

  configure(changes: Api.SettingsFields): void {
    const { settings } = changing(this, "configure");
    settings.write("configure", asFields("configure", "settings", changes, settingsForm));
  }

  applyImpulse(id: number, x: number, y: number): void {
    const { inner } = pushing(this, "applyImpulse", id, x, y);
    attempt("applyImpulse", () => inner.applyImpulse(id, x, y));
  }

  dragTo(id: number, x: number, y: number): { cx: number; cy: number } {
    const { inner } = pushing(this, "dragTo", id, x, y);
    const end = attempt("dragTo", () => inner.dragTo(id, { x, y }));
    return { cx: end.x, cy: end.y };
  }

  moveTo(id: number, target: Partial<Api.Pose & Api.LinkTarget>, seconds: number): void {
    const { inner } = changing(this, "moveTo");
    const isLink = inner.has(asId("moveTo", id)) && inner.kindOf(id) === engine.Kind.link;
    asFields("moveTo", "the target", target, isLink ? linkTargetForm : targetForm);
    asNumber("moveTo", "seconds", seconds);
    const { cx, cy, angle, x, y, length } = target;
    attempt("moveTo", () =>
      isLink
        ? inner.moveLinkTo(id, { x, y, length }, seconds)
        : inner.moveTo(id, { cx, cy, angle }, seconds),
    );
  }

  tensionOf(id: number): number {
    const { inner } = partsOf(this, "tensionOf");
    return attempt("tensionOf", () => inner.tensionOf(asId("tensionOf", id)));
  }

  touching(id: number): number[] {
    const { inner } = partsOf(this, "touching");
    return listed(attempt("touching", () => inner.touching(asId("touching", id))));
  }

  queryPoint(x: number, y: number, filter?: Api.Filter): number[] {
    const { inner } = partsOf(this, "queryPoint");
    return query("queryPoint", { x, y }, filter, (kind, mask) =>
      inner.queryCircle(x, y, 0, kind, mask),
    );
  }

  queryCircle(x: number, y: number, r: number, filter?: Api.Filter): number[] {
    const { inner } = partsOf(this, "queryCircle");
    return query("queryCircle", { x, y, r }, filter, (kind, mask) =>
      inner.queryCircle(x, y, r, kind, mask),
    );
  }

  queryRect(x1: number, y1: number, x2: number, y2: number, filter?: Api.Filter): number[] {
    const { inner } = partsOf(this, "queryRect");
    return query("queryRect", { x1, y1, x2, y2 }, filter, (kind, mask) =>
      inner.queryRect(x1, y1, x2, y2, kind, mask),
    );
  }

  cast(given: Api.Cast): Api.CastHit | null {
    return cast("cast", partsOf(this, "cast").inner, given);
  }

  on<Type extends keyof Api.Events>(
    type: Type,
    listener: (event: Api.Events[Type]) => void,
    options?: { id?: number },
  ): () => void {
    return partsOf(this, "on").listeners.add("on", type, listener, options);
  }

  stats(): Api.Stats {
    const { inner } = partsOf(this, "stats");
    const stats = attempt("stats", () => inner.stats());
    return { ...stats, collisions: Number(stats.collisions) };
  }

  clone(): World {
    return new World(new Parts("clone", partsOf(this, "clone")));
  }

  toJSON(): Api.SavedScene {
    return saveScene("toJSON", partsOf(this, "toJSON"));
  }

  snapshot(): Uint8Array {
    return takeSnapshot("snapshot", partsOf(this, "snapshot"));
  }

  restore(snapshot: Uint8Array | ArrayBuffer): void {
    restoreSnapshot("restore", changing(this, "restore"), snapshot);
  }

  hash(): string {
    const { inner } = partsOf(this, "hash");
    return attempt("hash", () => inner.hash());
  }

  dispose(): void {
    const state = this[TIE]();
    if (!state.parts) return;
    const parts = changing(this, "dispose");
    state.parts = undefined;
    parts.dispose();
  }
}

function partsOf(world: World, where: string): Parts {
  const { parts } = world[TIE]();
  if (!parts) throw new TypeError(`${where}: this world has been disposed`);
  return parts;
}

/** The parts, for a call that changes them. It wakes the world's views. */
function changing(world: World, where: string, change: Change = "edit"): Parts {
  for (const watcher of world[TIE]().watchers) watcher(change);
  return partsOf(world, where);
}

function pushing(world: World, where: string, id: unknown, x: unknown, y: unknown): Parts {
  const parts = changing(world, where);
  asId(where, id);
  asNumber(where, "x", x);
  asNumber(where, "y", y);
  return parts;
}

function add(world: World, where: string, kind: ItemKind, item: unknown): number {
  return changing(world, where).items.add(where, kind, item);
}

function all<K extends ItemKind>(world: World, where: string, kind: K): ItemOf<K>[] {
  const { items } = partsOf(world, where);
  return items.ids(where, kind).map((id) => items.get(where, id) as ItemOf<K>);
}

function extrasOf(world: World, where: string, id: unknown): Extras | undefined {
  return partsOf(world, where).items.extras.get(asNumber(where, "id", id));
}
