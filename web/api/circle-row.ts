/** A circle's way into and out of the engine: the fast path of web/bindings/circle_row.hpp. */

import { asBits, type Given } from "./checks.ts";
import { engine } from "./engine.ts";
import { itemForms } from "./fields.ts";
import type { Circle } from "./types.ts";

export class CircleRow {
  /** Of the fields that have one of their own. */
  readonly defaults: Record<string, number | boolean> = {};
  #view = engine.circleRow();
  /** Of each field's value. The next number is 1 unless the field is left out. */
  readonly #places: Record<string, number> = {};
  /** The fields that a circle takes from the world unless it is given them. */
  readonly #inherited: (readonly [name: string, place: number])[] = [];

  /** The row begins as a circle with every default. */
  constructor() {
    for (const [index, name] of engine.circleFields().split(" ").entries()) {
      if (!(name in itemForms.circle.fields)) continue;
      const place = (this.#places[name] = 2 * index);
      if (itemForms.circle.fields[name] === "boolean") this.defaults[name] = false;
      else if (this.#view[place + 1] !== 0) this.defaults[name] = this.#view[place];
      else if (name !== "m") this.#inherited.push([name, place]);
    }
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
      const place = this.#places[name] as number | undefined;
      if (place === undefined) continue;
      const value = fields[name] as number | undefined;
      row[place + 1] = value === undefined ? 0 : 1;
      if (value === undefined) continue;
      row[place] = name === "group" || name === "mask" ? asBits(where, name, value) : value;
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
      spinX: row[at.spinX],
      spinY: row[at.spinY],
      puck: row[at.puck] !== 0,
      fixedRotation: row[at.fixedRotation] !== 0,
      motorSpin: row[at.motorSpin],
      motorTorque: row[at.motorTorque],
      charge: row[at.charge],
      ax: row[at.ax],
      ay: row[at.ay],
      gravityScale: row[at.gravityScale],
      group: row[at.group],
      mask: row[at.mask],
    };
    for (const [name, place] of this.#inherited) {
      if (row[place + 1] !== 0) circle[name as "friction"] = row[place];
    }
    return circle;
  }

  /** Memory that grows empties the view. */
  #numbers(): Float64Array {
    if (this.#view.length === 0) this.#view = engine.circleRow();
    return this.#view;
  }
}
