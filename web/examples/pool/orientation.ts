/** Which way up a ball lies. The engine keeps only its spins, which are summed here. */

/** x and y are the table's, and z points up at the viewer. */
export type Axis = [x: number, y: number, z: number];
/** The ball's own axes: along its number, up its number, and out through it. */
export type Orientation = [Axis, Axis, Axis];

export const FACE_UP: Orientation = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** After `dt` seconds of a steady spin, by Rodrigues' formula. */
export function turned(orientation: Orientation, spin: Axis, dt: number): Orientation {
  const rate = Math.hypot(...spin);
  if (rate === 0) return orientation;
  const [a, b, c] = spin.map((part) => part / rate);
  const [cos, sin] = [Math.cos(rate * dt), Math.sin(rate * dt)];
  return orientation.map(([x, y, z]) => {
    const along = (a * x + b * y + c * z) * (1 - cos);
    return [
      x * cos + (b * z - c * y) * sin + a * along,
      y * cos + (c * x - a * z) * sin + b * along,
      z * cos + (a * y - b * x) * sin + c * along,
    ];
  }) as Orientation;
}
