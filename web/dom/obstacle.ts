import type { World } from "carom";
import { isDisposed } from "../canvas/scenery.ts";
import { type Arena, isSameLayout } from "./arena.ts";
import { outlineOf } from "./outline.ts";

/** An element and the solid shape that follows it. */
export class Obstacle {
  id: number | null = null;
  readonly #element: Element;
  readonly #world: World;
  #layout: number[] = [];

  constructor(element: Element, world: World) {
    this.#element = element;
    this.#world = world;
  }

  measure(arena: Arena): void {
    const outline = outlineOf(this.#element, arena);
    if (!outline) return this.release();
    const { cx, cy, angle, x, y } = outline;
    // A turn counts by how far it moves a corner.
    const layout = [cx, cy, angle * Math.hypot(x[0], y[0]), ...x, ...y];
    if (this.id === null || !this.#world.has(this.id)) {
      this.id = this.#world.addFixedPolygon({ ...outline, isClosed: true, solid: true });
    } else if (isSameLayout(layout, this.#layout)) return;
    else this.#world.set(this.id, outline);
    this.#layout = layout;
  }

  release(): void {
    if (this.id !== null && !isDisposed(this.#world)) this.#world.remove(this.id);
    this.id = null;
  }
}
