/** A row of a level is eight places: "#" is a brick, "2" takes two hits, and "o" holds a ball. */

const LEVELS = [
  "######## ######## #o####o# ######## ######## ########",
  "...22... ..#oo#.. .######. ######## .######. ..#22#.. ...##...",
  "..#..#.. .######. ##o##o## ######## 2.####.2 2.#..#.2 ...22...",
  "2######2 2#o##o#2 2######2 ........ ........ ........ ........ 22.22.22",
  "#.#oo#.# 2.2..2.2 #.#..#.# 2.2..2.2 #.#..#.# 2o2..2o2 #.#..#.# 22222222",
];
const ROW_COLORS = ["#ff3d81", "#ff7a2f", "#ffc21f", "#2fdc84", "#1fb6ff", "#9163ff"];

export const BRICK = { halfWidth: 22, halfHeight: 8 };

export interface Brick {
  cx: number;
  cy: number;
  color: string;
  points: number;
  hitsLeft: number;
  holdsBall: boolean;
}

/** Levels count from 1, and come round again after the last. */
export function bricksOf(level: number): Brick[] {
  const rows = LEVELS[(level - 1) % LEVELS.length].split(" ");
  return rows.flatMap((places, row) =>
    [...places]
      .map((mark, column) => ({
        cx: 48 * (column - 3.5),
        cy: 200 - 20 * row,
        color: ROW_COLORS[row % ROW_COLORS.length],
        points: 10 * (rows.length - row),
        hitsLeft: mark === "." ? 0 : mark === "2" ? 2 : 1,
        holdsBall: mark === "o",
      }))
      .filter(({ hitsLeft }) => hitsLeft > 0),
  );
}
