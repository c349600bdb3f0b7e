/** A full-width strip of labelled bubbles. */

import { type Circle, createWorld } from "carom";
import { mount } from "carom/canvas";

const LABELS =
  "mass momentum spin energy friction force gravity impulse speed inertia torque work".split(" ");
const COLORS = ["#0b6fc2", "#b85c00", "#1f7a4d", "#6741d9", "#c2255c"];
/** The share of the strip that the bubbles cover. */
const PACKING = 0.42;
/** Of the spring that holds a bubble, per second squared. */
const STIFFNESS = 5;

const canvas = document.querySelector("canvas")!;
const world = await createWorld({ restitution: 0.3, damping: 2 });

const bubbles = LABELS.map((label, index) => {
  const share = (index + 0.5) / LABELS.length - 0.5;
  const cy = index % 2 ? 60 : -60;
  const color = COLORS[index % COLORS.length];
  const id = world.addCircle({ cx: share * canvas.clientWidth, cy, r: 1, color, data: label });
  return { id, share, size: label.length + 3, side: Math.sign(cy) };
});

function fitToStrip(): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const area = bubbles.reduce((total, { size }) => total + Math.PI * size * size, 0);
  const scale = Math.min(Math.sqrt((PACKING * width * height) / area), height / 40);
  if (scale > 0) for (const { id, size } of bubbles) world.set(id, { r: scale * size });
}

function pullHome(dt: number): void {
  for (const { id, share, side } of bubbles) {
    const { cx, cy, m } = world.get(id, "circle");
    const homeX = share * (canvas.clientWidth - 100);
    const homeY = 35 * side + 15 * Math.sin(world.time + 20 * share);
    const pull = STIFFNESS * m * dt;
    world.applyImpulse(id, pull * (homeX - cx), pull * (homeY - cy));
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
mount(canvas, world, { interactive: true, beforeStep: pullHome, drawCircle: drawBubble });
