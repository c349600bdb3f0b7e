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
