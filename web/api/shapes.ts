import { asFields, asId, asNumber, wrongType, type Given } from "./checks.ts";
import { checked, engine, listed } from "./engine.ts";
import { kinds, requiredFields, segmentFields, shapeFields } from "./fields.ts";
import * as record from "./record.ts";
import type { Kind, Shape } from "./types.ts";

/** The fields that mean nothing to the engine. */
interface Extras {
  color?: string;
  label?: string;
  image?: string;
  data?: unknown;
}

const extraFields = ["color", "label", "image", "data"] as const;

/** One world's shapes. Each call takes `where`, the name of the call for its errors. */
export class Shapes {
  readonly #world: number;
  /** Entries are replaced and never changed, so a clone can share them. */
  readonly #extras: Map<number, Extras>;

  constructor(world: number, original?: Shapes) {
    this.#world = world;
    this.#extras = new Map(original && original.#extras);
  }

  add(where: string, kind: Kind, shape: unknown): number {
    const fields = asFields(where, "the shape", shape, shapeFields[kind], requiredFields[kind]);
    record.clearRecord(kind);
    return this.#store(where, 0, fields, kind === "fixedPolygon" ? fields : undefined);
  }

  addSegment(where: string, segment: unknown): number {
    const ends = ["x1", "y1", "x2", "y2"];
    const { x1, y1, x2, y2, ...rest } = asFields(where, "the shape", segment, segmentFields, ends);
    try {
      return this.add(where, "fixedPolygon", { ...rest, x: [x1, x2], y: [y1, y2] });
    } catch (error) {
      if (error instanceof RangeError) {
        error.message = error.message.replace(/\[([01])]/, (_, end: string) => `${+end + 1}`);
      }
      throw error;
    }
  }

  get(where: string, id: unknown): Shape {
    const known = asId(where, id);
    const shape = record.readShape(known, checked(where, engine.load(this.#world, known)));
    return Object.assign(shape, this.#extras.get(known));
  }

  set(where: string, id: unknown, changes: unknown): void {
    const known = asId(where, id);
    const vertexCount = checked(where, engine.load(this.#world, known));
    const kind = record.recordKind();
    const fields = asFields(where, "the fields", changes, shapeFields[kind]);
    for (const field of requiredFields[kind]) {
      if (field in fields && fields[field] === undefined) {
        throw wrongType(where, field, "given", undefined);
      }
    }
    const vertices =
      kind === "fixedPolygon"
        ? { x: fields.x ?? listed(0, vertexCount), y: fields.y ?? listed(vertexCount) }
        : undefined;
    this.#store(where, known, fields, vertices);
  }

  all(where: string, kind: Kind): Shape[] {
    return this.#ids(where, kind).map((id) => this.get(where, id));
  }

  /** As a scene lists them: without ids, and without what would be the same if left out. */
  saved(where: string, kind: Kind): object[] {
    const defaults: Given = {
      angle: 0,
      spin: 0,
      sensor: false,
      group: record.defaultGroup,
      mask: record.defaultMask,
    };
    return this.#ids(where, kind).map((id) => {
      const fields = Object.entries(this.get(where, id));
      const dropped = record.recordHasOwnMass() ? ["id", "kind"] : ["id", "kind", "m"];
      return Object.fromEntries(
        fields.filter(([field, value]) => !dropped.includes(field) && value !== defaults[field]),
      );
    });
  }

  extrasOf(where: string, id: unknown): Extras | undefined {
    return this.#extras.get(asNumber(where, "id", id));
  }

  remove(where: string, id: number): boolean {
    const wasThere = checked(where, engine.remove(this.#world, id)) !== 0;
    this.#extras.delete(id);
    return wasThere;
  }

  clear(where: string): void {
    checked(where, engine.clear(this.#world));
    this.#extras.clear();
  }

  #ids(where: string, kind: Kind): number[] {
    checked(where, engine.ids(this.#world, kinds.indexOf(kind)));
    return listed();
  }

  #store(where: string, oldId: number, fields: Given, vertices: Given | undefined): number {
    record.writeFields(where, fields);
    const xCount = vertices
      ? record.writeVertices(where, this.#world, vertices.x as unknown[], vertices.y as unknown[])
      : 0;
    const id = checked(where, engine.store(this.#world, oldId, xCount));
    if (extraFields.some((field) => field in fields)) {
      const old = this.#extras.get(id);
      const extras: Record<string, unknown> = {};
      for (const field of extraFields) {
        const value = field in fields ? fields[field] : old?.[field];
        if (value !== undefined) extras[field] = value;
      }
      this.#extras.set(id, extras);
    }
    return id;
  }
}
