/** A picture for a camera to travel over: painted once for each scale, and then copied. */

import type { Bounds } from "carom";

type Painter = (context: CanvasRenderingContext2D) => void;

/** `paint` works in world coordinates, within the bounds. The result suits `beforeDraw`. */
export function still({ x1, y1, x2, y2 }: Bounds, paint: Painter): Painter {
  const sheet = document.createElement("canvas");
  let paintedAt = 0;
  sheet.addEventListener("contextrestored", () => (paintedAt = 0));
  return (context) => {
    const transform = context.getTransform();
    const scale = transform.a;
    // A camera that moves rounds its scale a little differently from frame to frame.
    if (Math.abs(scale - paintedAt) > 1e-4 * scale) {
      paintedAt = scale;
      [sheet.width, sheet.height] = [Math.ceil(scale * (x2 - x1)), Math.ceil(scale * (y2 - y1))];
      const own = sheet.getContext("2d")!;
      own.setTransform(scale, 0, 0, -scale, -scale * x1, scale * y2);
      paint(own);
    }
    // A copy by whole pixels is sharp, and quick with no GPU.
    const { x, y } = transform.transformPoint({ x: x1, y: y2 });
    context.save();
    context.resetTransform();
    context.drawImage(sheet, Math.round(x), Math.round(y));
    context.restore();
  };
}
