import { bridge } from "./bridge.ts";
import { bullet, cradle, gas, stress } from "./exactness.ts";
import type { Exhibit } from "./exhibit.ts";
import { ballAgainstBalls, boxOfBalls, pointAndCircle, push, tutorial } from "./first-steps.ts";
import { blob, cloth, doublePendulum, solarSystem, strings } from "./linked.ts";
import { race } from "./race.ts";
import { table } from "./table.ts";
import { figureOfEight } from "./three-bodies.ts";
import { hexagon, rings } from "./turning.ts";
import { ballPit, hourglass, slopes } from "./weight.ts";

/** In the order of the page's list. The first is the one that opens. */
export const exhibits: readonly Exhibit[] = [
  tutorial,
  pointAndCircle,
  push,
  ballAgainstBalls,
  boxOfBalls,
  bullet,
  cradle,
  gas,
  ballPit,
  hourglass,
  slopes,
  race,
  table,
  hexagon,
  rings,
  strings,
  doublePendulum,
  cloth,
  blob,
  bridge,
  solarSystem,
  figureOfEight,
  stress,
];
