/** What each tool is called, and what it makes of the points that it is given. */

import type { LinkType, Vector, World } from "carom";
import { BLUE, GREEN, ORANGE, RED, SLATE, VIOLET } from "../scenes/parts.ts";
import { bearing, distance, roundUp, tidy } from "../geometry.ts";
import type { Snap } from "./grid.ts";
import type { Figure } from "./items.ts";
import { pointOn } from "./link-ends.ts";
import { stiffnessFor } from "./linkage.ts";

/** What a tool knows of where it draws. Sizes go by the view, so that any unit will do. */
export interface Sheet {
  world: World;
  span: number;
  snap: Snap;
  /** The circle that each point was put on, if it was. */
  circles: (number | undefined)[];
  /** Likewise the fixed shape. */
  fixed: (number | undefined)[];
}

export interface Tool {
  label: string;
  /** An SVG path in a box of 18 by 18. */
  icon: string;
  hint: string;
  /** It is shown only under "More". */
  isExtra?: boolean;
  /** One point will do, or it takes two, or as many as are pressed. */
  takes?: "point" | "pair" | "many";
  /** Throws if these points make nothing. */
  make?: (points: Vector[], sheet: Sheet, isClosed?: boolean) => Figure;
}

type Disc = Record<"cx" | "cy" | "r", number>;

/** On a touch screen a drag that starts at once is a swipe, and scrolls the page. */
const DRAG = matchMedia("(pointer: coarse)").matches ? "hold, then drag," : "drag";

/** So that one circle can be told from the next. */
const CIRCLE_COLORS = [BLUE, ORANGE, GREEN, RED, VIOLET];

/** A press alone gives a radius of `share` of the view. */
function disc(points: Vector[], sheet: Sheet, share: number): Disc {
  const [centre, rim] = points;
  const r = rim ? distance(centre, rim) : sheet.span * share;
  return { cx: centre.x, cy: centre.y, r: sheet.snap.length(r) };
}

/** One that lay exactly on its twin could not be seen. */
function unlessTaken({ world }: Sheet, kind: "circle" | "fixedCircle", { cx, cy, r }: Disc): Disc {
  const there = world.queryPoint(cx, cy, { kind }).map((id) => world.get(id));
  if (!there.some((twin) => twin.cx === cx && twin.cy === cy && twin.r === r)) return { cx, cy, r };
  throw new Error("there is one just like it on that spot");
}

/** Its centre is the middle of its extent, so that it turns about itself. */
function polygon(points: Vector[], isClosed = false): Extract<Figure, { kind: "fixedPolygon" }> {
  const [[cx, x], [cy, y]] = (["x", "y"] as const).map((axis) => {
    const values = points.map((point) => point[axis]);
    const middle = tidy((Math.min(...values) + Math.max(...values)) / 2);
    return [middle, values.map((value) => tidy(value - middle))] as const;
  });
  return { kind: "fixedPolygon", cx, cy, x, y, isClosed, color: SLATE };
}

function box([a, b]: Vector[]): ReturnType<typeof polygon> {
  return polygon([a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }], true);
}

function linkTool(type: LinkType, label: string, icon: string, does: string): Tool {
  return {
    label,
    icon,
    hint: `Drag from a circle to another, a fixed shape or a point. It ${does}.`,
    isExtra: true,
    takes: "pair",
    make([from, to], { world, circles: [a, b], fixed }) {
      const circle = a ?? b;
      if (circle === undefined) throw new Error(`a ${type} must start or end on a circle`);
      const stiffness = type === "spring" ? stiffnessFor(world, [a, b]) : undefined;
      const link = { kind: "link", type, stiffness, color: SLATE } as const;
      if (a !== undefined && b !== undefined) return { ...link, a, b };
      const [shape, at] = a === undefined ? [fixed[0], from] : [fixed[1], to];
      return { ...link, a: circle, b: shape, ...pointOn(world, shape, at) };
    },
  };
}

export const TOOLS: Record<string, Tool> = {
  grab: {
    label: "Grab",
    icon: "M4 2.5l10.5 6-4.7 1.5-2.3 5z",
    hint: "Drag or throw a shape; press one to see its numbers.",
  },
  circle: {
    label: "Circle",
    icon: "M9 4.5a4.5 4.5 0 1 0 .01 0",
    hint: `Press to add a circle; ${DRAG} to size it.`,
    takes: "point",
    make(points, sheet) {
      const color = CIRCLE_COLORS[sheet.world.stats().circles % CIRCLE_COLORS.length];
      return { kind: "circle", ...unlessTaken(sheet, "circle", disc(points, sheet, 0.04)), color };
    },
  },
  fixedCircle: {
    label: "Fixed",
    icon: "M9 2.5a6.5 6.5 0 1 0 .01 0M9 8.5a.5.5 0 1 0 .01 0",
    hint: `Press to add a fixed circle; ${DRAG} to size it.`,
    takes: "point",
    make(points, sheet) {
      const place = unlessTaken(sheet, "fixedCircle", disc(points, sheet, 0.04));
      return { kind: "fixedCircle", ...place, color: SLATE };
    },
  },
  segment: {
    label: "Segment",
    icon: "M3 14L15 4",
    hint: "Drag from one end to the other.",
    takes: "pair",
    make: (points) => polygon(points),
  },
  polygon: {
    label: "Polygon",
    icon: "M8 2.5l7.5 4-2 8.5H5L2.5 8z",
    hint: "Press each corner, then the first to close it or the last to leave it open.",
    takes: "many",
    make: (points, _, isClosed) => polygon(points, isClosed),
  },
  erase: {
    label: "Delete",
    icon: "M3 5h12M7 5V2.5h4V5M4.5 5l1 10.5h7l1-10.5",
    hint: "Press a shape to delete it, or sweep over several.",
  },
  box: {
    label: "Box",
    icon: "M3 4h12v10H3z",
    hint: "Drag from one corner to the opposite one.",
    isExtra: true,
    takes: "pair",
    make: box,
  },
  arc: {
    label: "Arc",
    icon: "M2.5 6a6.5 6.5 0 0 0 13 0",
    hint: "Drag from end to end: rightwards for a bowl, leftwards for a dome.",
    isExtra: true,
    takes: "pair",
    make([from, to]) {
      const { cx, cy } = polygon([from, to]);
      const endAngle = bearing(from, to);
      const arc = { r: tidy(distance(from, to) / 2), startAngle: endAngle - Math.PI, endAngle };
      return { kind: "fixedCircle", cx, cy, ...arc, color: SLATE };
    },
  },
  rotor: {
    label: "Rotor",
    icon: "M9 2.5v13M2.5 9h13M13 3.5a7 7 0 0 1 1.5 1.5M5 14.5A7 7 0 0 1 3.5 13",
    hint: `Press to add a rotor; ${DRAG} to size it.`,
    isExtra: true,
    takes: "point",
    make(points, sheet) {
      const { cx, cy, r } = disc(points, sheet, 0.125);
      const cross = { x: [-r, r, 0, 0, 0], y: [0, 0, 0, r, -r], r: roundUp(sheet.span / 200) };
      return { kind: "fixedPolygon", cx, cy, ...cross, spin: 2, color: SLATE };
    },
  },
  zone: {
    label: "Zone",
    icon: "M3 7V4h3M12 4h3v3M15 11v3h-3M6 14H3v-3M7 9h.01M11 9h.01",
    hint: "Drag out a zone, which has a damping or a gravity of its own.",
    isExtra: true,
    takes: "pair",
    make: (points) => ({ ...box(points), sensor: true, damping: 2, color: ORANGE }),
  },
  rod: linkTool("rod", "Rod", "M4 3l7 8M12.5 10.5a2.3 2.3 0 1 0 .01 0", "keeps its length"),
  rope: linkTool("rope", "Rope", "M3 3c0 7 2 9 7 10M12.5 10.5a2.3 2.3 0 1 0 .01 0", "can go slack"),
  spring: linkTool("spring", "Spring", "M1.5 9h2l2-4 2.5 8 2.5-8 2.5 8 1.5-4h2", "swings"),
  attractor: {
    label: "Attract",
    icon: "M9 8a1 1 0 1 0 .01 0M7 2.5l2 2 2-2M7 15.5l2-2 2 2M2.5 7l2 2-2 2M15.5 7l-2 2 2 2",
    hint: `Press to add an attractor; ${DRAG} to limit its reach.`,
    isExtra: true,
    takes: "point",
    make(points, sheet) {
      const { cx, cy, r } = disc(points, sheet, 1);
      // An orbit at a quarter of the view from it takes about three seconds.
      const strength = Number((sheet.span ** 3 / 16).toPrecision(1));
      return { kind: "attractor", cx, cy, strength, r: points[1] && r, color: VIOLET };
    },
  },
};
