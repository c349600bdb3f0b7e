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
import type * as Api from "./types.ts";

type ItemOf<K extends ItemKind> = Extract<Api.Item, { kind: K }>;

const targetForm = form(poseFields);
const linkTargetForm = form(linkTargetFields);

/** The calls are documented on the interface. */
export class World implements Api.World {
  #parts: Parts | undefined;

  private constructor(parts: Parts) {
    this.#parts = parts;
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
    return this.#for("time").inner.time();
  }

  get settings(): Api.Settings {
    return this.#for("settings").settings.read("settings");
  }

  get revision(): number {
    return Number(this.#for("revision").inner.revision());
  }

  addCircle(circle: Api.CircleFields): number {
    return this.#add("addCircle", "circle", circle);
  }

  addFixedCircle(circle: Api.FixedCircleFields): number {
    return this.#add("addFixedCircle", "fixedCircle", circle);
  }

  addFixedPolygon(polygon: Api.FixedPolygonFields): number {
    return this.#add("addFixedPolygon", "fixedPolygon", polygon);
  }

  addSegment(segment: Api.SegmentFields): number {
    return this.#for("addSegment").items.addSegment("addSegment", segment);
  }

  addLink(link: Api.LinkFields): number {
    return this.#add("addLink", "link", link);
  }

  addAttractor(attractor: Api.AttractorFields): number {
    return this.#add("addAttractor", "attractor", attractor);
  }

  get(id: number): Api.Shape;
  get<K extends ItemKind>(id: number, kind: K): ItemOf<K>;
  get(id: number, kind?: ItemKind): Api.Item {
    const item = this.#for("get").items.get("get", id);
    // `ids.map(world.get, world)` passes an index, which is no kind.
    if (typeof kind !== "string" || asChoice("get", "kind", kind, itemKinds) === item.kind) {
      return item;
    }
    const article = kind === "attractor" ? "an" : "a";
    throw new RangeError(`get: the shape with id ${id} is not ${article} ${kind}`);
  }

  has(id: number): boolean {
    const { inner } = this.#for("has");
    return isId("has", id) && inner.has(id);
  }

  set(id: number, fields: object): void {
    this.#for("set").items.set("set", id, fields);
  }

  setArrays(columns: Api.CircleColumns): void {
    setArrays("setArrays", this.#for("setArrays").inner, columns);
  }

  remove(id: number): boolean {
    const { items, listeners } = this.#for("remove");
    const wasThere = isId("remove", id) && items.remove("remove", id);
    if (wasThere) listeners.noteRemoval(id);
    return wasThere;
  }

  clear(): void {
    const { items, listeners } = this.#for("clear");
    items.clear("clear");
    listeners.noteRemoval();
  }

  circles(): Api.Circle[] {
    return this.#all("circles", "circle");
  }

  fixedCircles(): Api.FixedCircle[] {
    return this.#all("fixedCircles", "fixedCircle");
  }

  fixedPolygons(): Api.FixedPolygon[] {
    return this.#all("fixedPolygons", "fixedPolygon");
  }

  links(): Api.Link[] {
    return this.#all("links", "link");
  }

  attractors(): Api.Attractor[] {
    return this.#all("attractors", "attractor");
  }

  arrays(): Api.CircleArrays {
    return this.#for("arrays").arrays("arrays").read("arrays");
  }

  colorOf(id: number): string | undefined {
    return this.#extrasOf("colorOf", id)?.color;
  }

  labelOf(id: number): string | undefined {
    return this.#extrasOf("labelOf", id)?.label;
  }

  imageOf(id: number): string | undefined {
    return this.#extrasOf("imageOf", id)?.image;
  }

  poseOf(id: number): Api.Pose {
    const { inner } = this.#for("poseOf");
    return attempt("poseOf", () => inner.poseOf(asId("poseOf", id))) as Api.Pose;
  }

  step(dt: number = 1 / 60): void {
    const { inner, items, listeners } = this.#for("step");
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
    const { settings } = this.#for("configure");
    settings.write("configure", asFields("configure", "settings", changes, settingsForm));
  }

  applyImpulse(id: number, x: number, y: number): void {
    const { inner } = this.#forPush("applyImpulse", id, x, y);
    attempt("applyImpulse", () => inner.applyImpulse(id, x, y));
  }

  dragTo(id: number, x: number, y: number): { cx: number; cy: number } {
    const { inner } = this.#forPush("dragTo", id, x, y);
    const end = attempt("dragTo", () => inner.dragTo(id, { x, y }));
    return { cx: end.x, cy: end.y };
  }

  moveTo(id: number, target: Partial<Api.Pose & Api.LinkTarget>, seconds: number): void {
    const { inner } = this.#for("moveTo");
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
    const { inner } = this.#for("tensionOf");
    return attempt("tensionOf", () => inner.tensionOf(asId("tensionOf", id)));
  }

  touching(id: number): number[] {
    const { inner } = this.#for("touching");
    return listed(attempt("touching", () => inner.touching(asId("touching", id))));
  }

  queryPoint(x: number, y: number, filter?: Api.Filter): number[] {
    const { inner } = this.#for("queryPoint");
    return query("queryPoint", { x, y }, filter, (kind, mask) =>
      inner.queryCircle(x, y, 0, kind, mask),
    );
  }

  queryCircle(x: number, y: number, r: number, filter?: Api.Filter): number[] {
    const { inner } = this.#for("queryCircle");
    return query("queryCircle", { x, y, r }, filter, (kind, mask) =>
      inner.queryCircle(x, y, r, kind, mask),
    );
  }

  queryRect(x1: number, y1: number, x2: number, y2: number, filter?: Api.Filter): number[] {
    const { inner } = this.#for("queryRect");
    return query("queryRect", { x1, y1, x2, y2 }, filter, (kind, mask) =>
      inner.queryRect(x1, y1, x2, y2, kind, mask),
    );
  }

  cast(given: Api.Cast): Api.CastHit | null {
    return cast("cast", this.#for("cast").inner, given);
  }

  on<Type extends keyof Api.Events>(
    type: Type,
    listener: (event: Api.Events[Type]) => void,
    options?: { id?: number },
  ): () => void {
    return this.#for("on").listeners.add("on", type, listener, options);
  }

  stats(): Api.Stats {
    const { inner } = this.#for("stats");
    const stats = attempt("stats", () => inner.stats());
    return { ...stats, collisions: Number(stats.collisions) };
  }

  clone(): World {
    return new World(new Parts("clone", this.#for("clone")));
  }

  toJSON(): Api.SavedScene {
    return saveScene("toJSON", this.#for("toJSON"));
  }

  snapshot(): Uint8Array {
    return takeSnapshot("snapshot", this.#for("snapshot"));
  }

  restore(snapshot: Uint8Array | ArrayBuffer): void {
    restoreSnapshot("restore", this.#for("restore"), snapshot);
  }

  hash(): string {
    const { inner } = this.#for("hash");
    return attempt("hash", () => inner.hash());
  }

  dispose(): void {
    const parts = this.#parts;
    this.#parts = undefined;
    parts?.dispose();
  }

  #for(where: string): Parts {
    if (!this.#parts) throw new TypeError(`${where}: this world has been disposed`);
    return this.#parts;
  }

  #forPush(where: string, id: unknown, x: unknown, y: unknown): Parts {
    const parts = this.#for(where);
    asId(where, id);
    asNumber(where, "x", x);
    asNumber(where, "y", y);
    return parts;
  }

  #add(where: string, kind: ItemKind, item: unknown): number {
    return this.#for(where).items.add(where, kind, item);
  }

  #all<K extends ItemKind>(where: string, kind: K): ItemOf<K>[] {
    const { items } = this.#for(where);
    return items.ids(where, kind).map((id) => items.get(where, id) as ItemOf<K>);
  }

  #extrasOf(where: string, id: unknown): Extras | undefined {
    return this.#for(where).items.extras.get(asNumber(where, "id", id));
  }
}
