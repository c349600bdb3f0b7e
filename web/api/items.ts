import type * as Inner from "#engine";
import { asFields, asId, wrongType, type Given } from "./checks.ts";
import { CircleRow } from "./circle-row.ts";
import { attempt, engine, listed, nameOf } from "./engine.ts";
import { extraFields, itemForms, itemKinds, segmentForm, type ItemKind } from "./fields.ts";
import type { Item } from "./types.ts";
import { blankOf, changed, flatten, shown, valueNames, type ValueKind } from "./values.ts";

/** The fields that mean nothing to the engine. */
export interface Extras {
  color?: string;
  label?: string;
  image?: string;
  data?: unknown;
}

let row: CircleRow;

function asChanges(where: string, kind: ItemKind, changes: unknown): Given {
  const fields = asFields(where, "the fields", changes, itemForms[kind], []);
  for (const field of itemForms[kind].required) {
    if (field in fields && fields[field] === undefined) {
      throw wrongType(where, field, "given", undefined);
    }
  }
  return fields;
}

/** One world's shapes, links and attractors. `where` is the name of the call, for its errors. */
export class Items {
  /** By id. Entries are replaced and never changed, so a clone can share them. */
  extras: Map<number, Extras>;
  readonly #world: Inner.World;
  readonly #isCircle = (id: unknown): boolean =>
    typeof id === "number" && this.#world.has(id) && this.#world.kindOf(id) === engine.Kind.circle;

  constructor(world: Inner.World, original?: Items) {
    row ??= new CircleRow();
    this.#world = world;
    this.extras = new Map(original?.extras);
  }

  add(where: string, kind: ItemKind, item: unknown): number {
    const what =
      kind === "link" ? "the link" : kind === "attractor" ? "the attractor" : "the shape";
    const fields = asFields(where, what, item, itemForms[kind]);
    let id: number;
    if (kind === "circle") {
      row.clear();
      row.write(where, fields);
      id = attempt(where, () => this.#world.addCircle());
    } else {
      const value = changed(where, kind, fields, this.#isCircle) as never;
      id = attempt(where, () => this.#world[`add${valueNames[kind]}`](value));
    }
    this.#keepExtras(id, fields);
    return id;
  }

  addSegment(where: string, segment: unknown): number {
    const { x1, y1, x2, y2, ...rest } = asFields(where, "the shape", segment, segmentForm);
    try {
      return this.add(where, "fixedPolygon", { ...rest, x: [x1, x2], y: [y1, y2] });
    } catch (error) {
      if (error instanceof RangeError) {
        error.message = error.message.replace(/\[([01])]/, (_, end: string) => `${+end + 1}`);
      }
      throw error;
    }
  }

  get(where: string, givenId: unknown): Item {
    const id = asId(where, givenId);
    const kind = this.#load(where, id);
    const item =
      kind === "circle"
        ? row.read(id)
        : shown(id, kind, this.#read(where, id, kind), this.#isCircle);
    const extras = this.extras.get(id);
    return (extras ? Object.assign(item, extras) : item) as Item;
  }

  /** As `get`, but only the fields that `add` would need to make the same item. */
  essentials(where: string, id: number): Record<string, unknown> {
    const { kind, ...item } = this.get(where, id);
    const defaults = kind === "circle" ? row.defaults : blankOf(kind);
    const needed = kind === "link" ? ["a", "x", "y"] : itemForms[kind].required;
    const isNeeded = ([field, value]: [string, unknown]): boolean =>
      field === "m"
        ? row.hasOwnMass
        : field !== "id" &&
          field !== "isBlocked" &&
          (value !== defaults[field] || needed.includes(field));
    return Object.fromEntries(Object.entries(item).filter(isNeeded));
  }

  set(where: string, givenId: unknown, changes: unknown): void {
    const id = asId(where, givenId);
    const kind = this.#load(where, id);
    const fields = asChanges(where, kind, changes);
    if (kind === "circle") {
      row.write(where, fields);
      attempt(where, () => this.#world.setCircle(id));
    } else {
      const value = changed(
        where,
        kind,
        fields,
        this.#isCircle,
        this.#read(where, id, kind),
      ) as never;
      attempt(where, () => this.#world[`set${valueNames[kind]}`](id, value));
    }
    this.#keepExtras(id, fields);
  }

  ids(where: string, kind: ItemKind): number[] {
    return listed(attempt(where, () => this.#world.ids(engine.Kind[kind])));
  }

  remove(where: string, id: number): boolean {
    const mayLoseExtras = this.extras.size > 0 && this.#world.has(id);
    const links = mayLoseExtras ? listed(attempt(where, () => this.#world.linksOf(id))) : [];
    const wasThere = attempt(where, () => this.#world.remove(id));
    this.extras.delete(id);
    for (const link of links) this.extras.delete(link);
    return wasThere;
  }

  /** Lets go of the extras of links that have broken. */
  forgetLost(): void {
    for (const id of this.extras.keys()) if (!this.#world.has(id)) this.extras.delete(id);
  }

  clear(where: string): void {
    attempt(where, () => this.#world.clear());
    this.extras.clear();
  }

  /** Gives the item's kind, and leaves a circle in the row. */
  #load(where: string, id: number): ItemKind {
    if (attempt(where, () => this.#world.readCircle(id))) return "circle";
    return nameOf(itemKinds, engine.Kind, this.#world.kindOf(id));
  }

  #read(where: string, id: number, kind: ValueKind): Record<string, unknown> {
    return flatten(attempt(where, () => this.#world[kind](id)));
  }

  #keepExtras(id: number, fields: Given): void {
    if (!("color" in fields || "data" in fields || "label" in fields || "image" in fields)) return;
    const old = this.extras.get(id) as Given | undefined;
    const extras: Record<string, unknown> = {};
    for (const field in extraFields) {
      const value = field in fields ? fields[field] : old?.[field];
      if (value !== undefined) extras[field] = value;
    }
    this.extras.set(id, extras);
  }
}
