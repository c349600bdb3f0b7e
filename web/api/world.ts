import { ArrayReader } from "./arrays.ts";
import { asChoice, asFields, asId, asNumber, isId } from "./checks.ts";
import { checked, engine, failure, listed } from "./engine.ts";
import { kinds, settingFields, solverNames } from "./fields.ts";
import { Listeners } from "./listeners.ts";
import { cast, query } from "./queries.ts";
import { loadScene, saveScene } from "./scene.ts";
import { WorldSettings } from "./settings.ts";
import { Shapes } from "./shapes.ts";
import type * as Api from "./types.ts";

interface Parts {
  /** Of the C++ world. */
  address: number;
  settings: WorldSettings;
  shapes: Shapes;
  listeners: Listeners;
  arrays: ArrayReader;
}

// It watches the listeners' object, which an unsubscribe function keeps alive and may yet use.
const forgotten = new FinalizationRegistry<number>((address) => engine.destroy(address));

/** The calls are documented on the interface. */
export class World implements Partial<Omit<Api.World, "get" | "set" | "clone">> {
  #parts: Parts | undefined;

  private constructor(where: string, original?: Parts) {
    const address = checked(where, engine.create(original?.address ?? 0));
    const listeners = new Listeners(address);
    const shapes = new Shapes(address, original?.shapes);
    const settings = new WorldSettings(address, original?.settings);
    this.#parts = { address, settings, shapes, listeners, arrays: new ArrayReader() };
    forgotten.register(listeners, address, listeners);
  }

  static from(scene: unknown): World {
    const where = "createWorld";
    const world = new World(where);
    try {
      const { address, settings, shapes } = world.#for(where);
      loadScene(where, address, settings, shapes, scene);
    } catch (error) {
      world.dispose();
      throw error;
    }
    return world;
  }

  get time(): number {
    return engine.time(this.#for("time").address);
  }

  get settings(): Api.Settings {
    return this.#for("settings").settings.read("settings");
  }

  get revision(): number {
    return engine.revision(this.#for("revision").address);
  }

  addCircle(circle: Api.CircleFields): number {
    return this.#for("addCircle").shapes.add("addCircle", "circle", circle);
  }

  addFixedCircle(circle: Api.FixedCircleFields): number {
    return this.#for("addFixedCircle").shapes.add("addFixedCircle", "fixedCircle", circle);
  }

  addFixedPolygon(polygon: Api.FixedPolygonFields): number {
    return this.#for("addFixedPolygon").shapes.add("addFixedPolygon", "fixedPolygon", polygon);
  }

  addSegment(segment: Api.SegmentFields): number {
    return this.#for("addSegment").shapes.addSegment("addSegment", segment);
  }

  get(id: number): Api.Shape;
  get<K extends Api.Kind>(id: number, kind: K): Extract<Api.Shape, { kind: K }>;
  get(id: number, kind?: Api.Kind): Api.Shape {
    const shape = this.#for("get").shapes.get("get", id);
    // `ids.map(world.get, world)` passes an index, which is no kind.
    if (typeof kind !== "string" || kinds[asChoice("get", "kind", kind, kinds)] === shape.kind) {
      return shape;
    }
    throw new RangeError(`get: the shape with id ${id} is not a ${kind}`);
  }

  has(id: number): boolean {
    const { address } = this.#for("has");
    return isId("has", id) && engine.has(address, id) === 1;
  }

  set(id: number, fields: Api.ShapeFields): void {
    this.#for("set").shapes.set("set", id, fields);
  }

  remove(id: number): boolean {
    const { shapes, listeners } = this.#for("remove");
    const wasThere = isId("remove", id) && shapes.remove("remove", id);
    if (wasThere) listeners.noteRemoval(id);
    return wasThere;
  }

  clear(): void {
    const { shapes, listeners } = this.#for("clear");
    shapes.clear("clear");
    listeners.noteRemoval();
  }

  circles(): Api.Circle[] {
    return this.#for("circles").shapes.all("circles", "circle") as Api.Circle[];
  }

  fixedCircles(): Api.FixedCircle[] {
    return this.#for("fixedCircles").shapes.all("fixedCircles", "fixedCircle") as Api.FixedCircle[];
  }

  fixedPolygons(): Api.FixedPolygon[] {
    const where = "fixedPolygons";
    return this.#for(where).shapes.all(where, "fixedPolygon") as Api.FixedPolygon[];
  }

  arrays(): Api.CircleArrays {
    const { address, arrays } = this.#for("arrays");
    return arrays.read("arrays", address);
  }

  colorOf(id: number): string | undefined {
    return this.#for("colorOf").shapes.extrasOf("colorOf", id)?.color;
  }

  labelOf(id: number): string | undefined {
    return this.#for("labelOf").shapes.extrasOf("labelOf", id)?.label;
  }

  imageOf(id: number): string | undefined {
    return this.#for("imageOf").shapes.extrasOf("imageOf", id)?.image;
  }

  poseOf(id: number): Api.Pose {
    const { cx, cy, angle } = {
      angle: 0,
      ...(this.#for("poseOf").shapes.get("poseOf", id) as { cx: number; cy: number }),
    };
    return { cx, cy, angle };
  }

  step(dt: number = 1 / 60): void {
    const { address, listeners } = this.#for("step");
    if (listeners.isDelivering) throw new TypeError("step: a listener may not call step");
    // A step that fails part of the way has still had its events.
    const hasFailed = Number.isNaN(engine.step(address, asNumber("step", "dt", dt)));
    const errors: unknown[] = hasFailed ? [failure("step")] : [];
    listeners.deliver("step", errors);
    if (errors.length > 0) throw errors[0];
  }

  configure(settings: Partial<Api.Settings>): void {
    this.#for("configure").settings.write(
      "configure",
      asFields("configure", "settings", settings, settingFields),
    );
  }

  applyImpulse(id: number, x: number, y: number): void {
    this.#act("applyImpulse", id, x, y);
  }

  dragTo(id: number, x: number, y: number): { cx: number; cy: number } {
    this.#act("dragTo", id, x, y);
    const [cx, cy] = listed();
    return { cx, cy };
  }

  queryPoint(x: number, y: number, filter?: Api.Filter): number[] {
    const { address } = this.#for("queryPoint");
    return query("queryPoint", "queryCircle", address, { x, y, r: 0 }, filter);
  }

  queryCircle(x: number, y: number, r: number, filter?: Api.Filter): number[] {
    const { address } = this.#for("queryCircle");
    return query("queryCircle", "queryCircle", address, { x, y, r }, filter);
  }

  queryRect(x1: number, y1: number, x2: number, y2: number, filter?: Api.Filter): number[] {
    const { address } = this.#for("queryRect");
    return query("queryRect", "queryRect", address, { x1, y1, x2, y2 }, filter);
  }

  cast(given: Api.Cast): Api.CastHit | null {
    return cast("cast", this.#for("cast").address, given);
  }

  on<Type extends keyof Api.Events>(
    type: Type,
    listener: (event: Api.Events[Type]) => void,
    options?: { id?: number },
  ): () => void {
    return this.#for("on").listeners.add("on", type, listener, options);
  }

  stats(): Api.Stats {
    checked("stats", engine.stats(this.#for("stats").address));
    const [circles, collisions, kineticEnergy, potentialEnergy, x, y, solverIndex] = listed();
    const solver = solverNames[solverIndex] as Api.Stats["solver"];
    return { circles, collisions, kineticEnergy, potentialEnergy, momentum: { x, y }, solver };
  }

  clone(): World {
    return new World("clone", this.#for("clone"));
  }

  toJSON(): Api.SavedScene {
    const { settings, shapes } = this.#for("toJSON");
    return saveScene("toJSON", settings, shapes);
  }

  dispose(): void {
    if (!this.#parts) return;
    const { address, listeners } = this.#parts;
    this.#parts = undefined;
    listeners.dropAll();
    forgotten.unregister(listeners);
    engine.destroy(address);
  }

  #for(where: string): Parts {
    if (!this.#parts) throw new TypeError(`${where}: this world has been disposed`);
    return this.#parts;
  }

  #act(call: "applyImpulse" | "dragTo", id: unknown, x: unknown, y: unknown): void {
    const { address } = this.#for(call);
    const known = asId(call, id);
    checked(call, engine[call](address, known, asNumber(call, "x", x), asNumber(call, "y", y)));
  }
}
