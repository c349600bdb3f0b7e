/** A simple opponent. Like a player, it looks at its own world and gives only an input. */

import type { Vector } from "carom";
import { clamp } from "../common/maths.ts";
import { endOf, GOAL, type Hockey, LENGTH, MALLET_R, PUCK_R, TICK } from "./game.ts";

/** Its speeds, which are low enough to be beaten. */
const [GUARDING, STRIKING] = [210, 520];

export function opponentInput({ world, puck, mallets }: Hockey, player: number): Vector {
  const end = endOf(player);
  const { cx, cy, vx, vy, mask } = world.get(puck);
  const mallet = world.get(mallets[player]);
  const toward = (x: number, y: number, speed: number): Vector => {
    const [dx, dy] = [x - mallet.cx, y - mallet.cy];
    const share = Math.min(1, (speed * TICK) / Math.hypot(dx, dy));
    return { x: mallet.cx + share * dx, y: mallet.cy + share * dy };
  };

  const isWithinReach = mask !== 0 && end * cy > -PUCK_R && Math.hypot(vx, vy) < 330;
  // It backs off now and then, so that it never holds the puck against the other mallet for good.
  if (!isWithinReach || world.time % 3 > 2.6)
    return toward(clamp(cx / 2, -GOAL, GOAL), end * (LENGTH - 50), GUARDING);
  // It comes at the puck a little from one side and then the other, so no two shots are alike.
  const aside = 9 * Math.sin(1.7 * world.time);
  const isBehindPuck = end * (mallet.cy - cy) > PUCK_R || end * cy > LENGTH - 2 * MALLET_R;
  if (isBehindPuck) return toward(cx + aside, cy, STRIKING);
  return toward(cx + (cx > mallet.cx ? -2 : 2) * MALLET_R, cy + end * 2 * MALLET_R, STRIKING);
}
