/** A circle's way into and out of the engine: the fast path of web/bindings/circle_row.hpp. */

import { asBits, type Given } from "./checks.ts";
import { engine } from "./engine.ts";
import { itemForms } from "./fields.ts";
import type { Circle } from "./types.ts";

interface Column {
  name: string;
  /** Of its value. The next number is 1 unless the field is left out. */
  place: number;
  /** Its default, if it has one of its own. */
  blank: number | undefined;
  /** Whether `undefined` takes it back. */
  isOptional: boolean;
}

export class CircleRow {
  #view = engine.circleRow();
  readonly #columns = new Map<string, Column>();
  readonly #places: Readonly<Record<string, number>>;
  /** Those that `get` leaves out at their defaults. */
  readonly #rare: Column[] = [];

  /** The row begins as a circle with every default. */
  constructor() {
    const { fields, added } = itemForms.circle;
    const names = engine.circleFields().split(" ");
    for (const [index, name] of names.entries()) {
      if (!(name in fields)) continue;
      const place = 2 * index;
      const blank = this.#view[place + 1] ? this.#view[place] : undefined;
      const column = {
        name,
        place,
        blank,
        isOptional: blank === undefined || added.includes(name),
      };
      this.#columns.set(name, column);
      if (column.isOptional && name !== "m") this.#rare.push(column);
    }
    this.#places = Object.fromEntries(names.map((name, index) => [name, 2 * index]));
  }

  get hasOwnMass(): boolean {
    return this.#numbers()[this.#places.m + 1] !== 0;
  }

  clear(): void {
    const row = this.#numbers();
    for (let place = 1; place < row.length; place += 2) row[place] = 0;
  }

  /** Writes fields, whose types have been checked, over the row. */
  write(where: string, fields: Given): void {
    const row = this.#numbers();
    for (const name in fields) {
      const column = this.#columns.get(name);
      const value = fields[name] as number | undefined;
      if (!column || (value === undefined && !column.isOptional)) continue;
      row[column.place + 1] = value === undefined ? 0 : 1;
      if (value === undefined) continue;
      row[column.place] = name === "group" || name === "mask" ? asBits(where, name, value) : value;
    }
  }

  read(id: number): Circle {
    const [row, at] = [this.#numbers(), this.#places];
    const circle: Circle = {
      id,
      kind: "circle",
      cx: row[at.cx],
      cy: row[at.cy],
      r: row[at.r],
      vx: row[at.vx],
      vy: row[at.vy],
      m: row[at.m],
      angle: row[at.angle],
      spin: row[at.spin],
      group: row[at.group],
      mask: row[at.mask],
    };
    for (const { name, place, blank } of this.#rare) {
      if (row[place + 1] !== 0 && row[place] !== blank) circle[name as "ax"] = row[place];
    }
    return circle;
  }

  /** Memory that grows empties the view. */
  #numbers(): Float64Array {
    if (this.#view.length === 0) this.#view = engine.circleRow();
    return this.#view;
  }
}
