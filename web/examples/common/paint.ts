/** Plain painters that the games share. */

export function fillDisc(
  context: CanvasRenderingContext2D,
  x: number,
  y: number,
  r: number,
  style: string | CanvasGradient,
): void {
  context.beginPath();
  context.arc(x, y, r, 0, 2 * Math.PI);
  context.fillStyle = style;
  context.fill();
}

/** For `drawCircle`: shades the disc that was just painted, so that it looks like a ball. */
export function shadeBall(context: CanvasRenderingContext2D, r: number): void {
  const shade = context.createRadialGradient(-0.3 * r, -0.4 * r, 0.3 * r, 0, 0, 1.1 * r);
  shade.addColorStop(0, "#0000");
  shade.addColorStop(1, "#0005");
  fillDisc(context, 0, 0, r, shade);
}
