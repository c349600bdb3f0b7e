/** A full-width strip of labelled bubbles. */

import { type Circle, createWorld } from "carom";
import { mount } from "carom/canvas";

const LABELS =
  "mass momentum spin energy friction force gravity impulse speed inertia torque work".split(" ");
const COLORS = ["#0b6fc2", "#b85c00", "#1f7a4d", "#6741d9", "#c2255c"];
/** The share of the strip that the bubbles cover. */
const PACKING = 0.42;
/** What holds each bubble to its place. */
const SPRING = { type: "spring", length: 0, hertz: 0.35, color: "transparent" } as const;

const canvas = document.querySelector("canvas")!;
const world = await createWorld({ restitution: 0.3, damping: 2 });

const bubbles = LABELS.map((label, index) => {
  const share = (index + 0.5) / LABELS.length - 0.5;
  const cy = index % 2 ? 60 : -60;
  const color = COLORS[index % COLORS.length];
  const id = world.addCircle({ cx: share * canvas.clientWidth, cy, r: 1, color, data: label });
  const spring = world.addLink({ ...SPRING, a: id, x: 0, y: 0 });
  return { id, spring, share, size: label.length + 3, side: Math.sign(cy) };
});

function fitToStrip(): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const area = bubbles.reduce((total, { size }) => total + Math.PI * size * size, 0);
  const scale = Math.min(Math.sqrt((PACKING * width * height) / area), height / 40);
  if (scale > 0) for (const { id, size } of bubbles) world.set(id, { r: scale * size });
}

function swayPlaces(): void {
  for (const { spring, share, side } of bubbles) {
    const y = 35 * side + 15 * Math.sin(world.time + 20 * share);
    world.set(spring, { x: share * (canvas.clientWidth - 100), y });
  }
}

function drawBubble(context: CanvasRenderingContext2D, { r, color, data }: Circle): void {
  context.fillStyle = color ?? "gray";
  context.arc(0, 0, r, 0, 2 * Math.PI);
  context.fill();
  context.fillStyle = "white";
  context.font = `600 ${0.2 * r + 5}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillText(String(data), 0, 0, 1.8 * r);
}

new ResizeObserver(fitToStrip).observe(canvas);
mount(canvas, world, {
  interactive: "circles",
  walls: true,
  beforeStep: swayPlaces,
  drawCircle: drawBubble,
});
Object.assign(globalThis, { world }); // for the console
