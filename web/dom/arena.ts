import type { Vector } from "carom";
import { Camera, type Size } from "../canvas/camera.ts";
import { contentBox, type InnerBox, outerSize, Placement } from "../canvas/placement.ts";
import { lineageOf } from "../canvas/style-watch.ts";

/** A rectangle of the world, by its centre. */
export interface Box extends Vector, Size {}

/** Less than this, in CSS pixels, is the rounding of a measurement and no change. */
export const LAYOUT_NOISE = 0.05;

/** Before any transform. */
export function sizeOf(element: Element): Size {
  return outerSize(contentBox(element));
}

/** Of the upright rectangle round one that is turned. */
export function spanned({ width, height }: Size, angle: number): Size {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  return { width: width * cos + height * sin, height: width * sin + height * cos };
}

/** What an element is within, short of the container. */
export function holdersOf(element: Element, container: Element): Element[] {
  const lineage = lineageOf(element);
  return lineage.slice(1, lineage.indexOf(container));
}

function ownAngleOf(element: Element): number {
  const { transform, rotate } = getComputedStyle(element);
  const { a, b } = new DOMMatrix(transform);
  const degrees = /^\S+deg$/.test(rotate) ? parseFloat(rotate) : 0;
  return -(Math.atan2(b, a) + (degrees * Math.PI) / 180);
}

/** What is within the border and the scroll bars. */
function paddingBox(element: HTMLElement): InnerBox {
  const { clientLeft: left, clientTop: top, offsetWidth, offsetHeight } = element;
  const right = offsetWidth - element.clientWidth - left;
  const bottom = offsetHeight - element.clientHeight - top;
  // Those are whole numbers. The style has the fraction, but may leave out a scroll bar.
  const size = sizeOf(element);
  const finest = (fine: number, whole: number): number =>
    Math.abs(fine - whole) < 1 ? fine : whole;
  const width = finest(size.width, offsetWidth) - left - right;
  const height = finest(size.height, offsetHeight) - top - bottom;
  return { left, top, right, bottom, width, height };
}

/** The container, as measured at one moment. */
export class Arena {
  readonly camera: Camera;
  readonly placement: Placement;
  readonly #container: HTMLElement;

  constructor(container: HTMLElement) {
    this.#container = container;
    const box = paddingBox(container);
    this.camera = new Camera(box);
    this.placement = new Placement(container, box);
  }

  get isLaidOut(): boolean {
    const { camera, placement } = this;
    return camera.width * camera.height * placement.scale.x * placement.scale.y > 0;
  }

  /** How it is turned within the container: anticlockwise, as in the world. */
  angleOf(element: Element): number {
    if (element === this.#container) return 0;
    const turners = [element, ...holdersOf(element, this.#container)];
    return turners.reduce((sum, each) => sum + ownAngleOf(each), 0);
  }

  /** The upright rectangle round an element as it is shown. */
  boxOf(element: Element): Box {
    const { left, top, width, height } = element.getBoundingClientRect();
    const { scale } = this.placement;
    const { x, y } = this.placement.toBox({ clientX: left + width / 2, clientY: top + height / 2 });
    return { ...this.camera.toWorld(x, y), width: width / scale.x, height: height / scale.y };
  }
}

export function isSameLayout(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((value, i) => Math.abs(value - b[i]) < LAYOUT_NOISE);
}
