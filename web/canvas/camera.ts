import type { Bounds, Vector } from "carom";

export interface Size {
  width: number;
  height: number;
}

/**
 * Maps the world (y up) to the CSS pixels of a canvas (y down). Shapes are mapped here, in doubles,
 * and not by the context's transform, whose floats lose a scene that is far from the origin.
 */
export class Camera {
  readonly width: number;
  readonly height: number;
  /** CSS pixels for each unit of the world. */
  readonly scale: number;
  readonly visible: Bounds;

  constructor({ width, height }: Size, bounds?: Bounds) {
    const { x1, y1, x2, y2 } = bounds ?? { x1: 0, y1: 0, x2: 0, y2: 0 };
    this.width = width;
    this.height = height;
    this.scale = bounds ? Math.min(width / Math.abs(x2 - x1), height / Math.abs(y2 - y1)) : 1;
    const [spanX, spanY] = [width / this.scale, height / this.scale];
    this.visible = {
      x1: (x1 + x2 - spanX) / 2,
      y1: (y1 + y2 - spanY) / 2,
      x2: (x1 + x2 + spanX) / 2,
      y2: (y1 + y2 + spanY) / 2,
    };
  }

  x(worldX: number): number {
    return (worldX - this.visible.x1) * this.scale;
  }

  y(worldY: number): number {
    return (this.visible.y2 - worldY) * this.scale;
  }

  toPixels({ x, y }: Vector): Vector {
    return { x: this.x(x), y: this.y(y) };
  }

  toWorld(x: number, y: number): Vector {
    return { x: this.visible.x1 + x / this.scale, y: this.visible.y2 - y / this.scale };
  }

  /** Whether anything within `reach` pixels of the pixel (x, y) may be on the canvas. */
  shows(x: number, y: number, reach: number): boolean {
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }
}
