import { lineageOf } from "../canvas/style-watch.ts";

/** The share that must show, of as much of the element as could. */
const ENOUGH = 0.5;
/** Fine steps, as an element may be many windows tall. */
const THRESHOLDS = Array.from({ length: 201 }, (_, i) => i / 200);

function isEnough({
  target,
  boundingClientRect,
  intersectionRect,
}: IntersectionObserverEntry): boolean {
  const frames = lineageOf(target)
    .filter((holder) => getComputedStyle(holder).overflow !== "visible")
    .map((holder) => holder.getBoundingClientRect());
  const limits = [boundingClientRect, { width: innerWidth, height: innerHeight }, ...frames];
  return (["width", "height"] as const).every((side) => {
    const most = Math.min(...limits.map((limit) => limit[side]));
    return intersectionRect[side] > 0 && intersectionRect[side] >= ENOUGH * most;
  });
}

/** Calls `onSeen` once, when enough of the element is on screen. */
export function awaitSighting(element: Element, onSeen: () => void): IntersectionObserver {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some(isEnough)) return;
      observer.disconnect();
      onSeen();
    },
    { threshold: THRESHOLDS },
  );
  observer.observe(element);
  return observer;
}
