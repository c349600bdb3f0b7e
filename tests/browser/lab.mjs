// What the playground's tests do alike.

import { readFileSync } from "node:fs";

/** Chooses a tool, and makes each stroke with it: a list of points, or one point for a tap. */
export async function draw(tab, device, tool, ...strokes) {
  await tab.run((tool) => {
    document.querySelector(`[name=tool][value=${tool}]`).click();
    scrollTo(0, 0);
  }, tool);
  for (const stroke of strokes) {
    await tab.stroke(device, ...(Array.isArray(stroke[0]) ? stroke : [stroke]));
  }
  await tab.frames();
}

/** Types into the inspector's box for each field, or into the box that a selector names. */
export async function type(tab, fields) {
  for (const [name, text] of Object.entries(fields)) {
    const selector = name.startsWith("#") ? name : `#inspector [name="${name}"]:visible`;
    const box = tab.page.locator(selector).first();
    await box.fill(String(text));
    await box.blur();
  }
}

export async function keys(tab, text) {
  for (const key of text.split(" ")) await tab.page.keyboard.press(key);
}

/** Presses a button without waiting for the page to be still, which takes two real frames. */
export function press(tab, selector) {
  return tab.page.$eval(selector, (button) => button.click());
}

export const sceneOf = (tab) => tab.run(() => world.toJSON());

/** The same, with the shapes' defaults spelled out. */
export const fullSceneOf = (tab) =>
  tab.run(() => ({
    ...world.toJSON(),
    circles: world.circles(),
    fixedCircles: world.fixedCircles(),
    fixedPolygons: world.fixedPolygons(),
  }));

export function openDetails(tab) {
  return tab.run(() => document.querySelectorAll("details").forEach((part) => (part.open = true)));
}

/** Waits until a page that has just been loaded shows the scene of that title. */
export async function shows(tab, title) {
  await tab.until((title) => document.getElementById("title")?.textContent === title, title);
  await tab.frames();
}

export async function downloaded(tab, button) {
  const [file] = await Promise.all([tab.page.waitForEvent("download"), press(tab, button)]);
  const path = await file.path();
  return { name: file.suggestedFilename(), path, text: readFileSync(path, "utf8") };
}

/** The name and the value in each of a chart's keys. */
export function keysOf(tab, chart) {
  return tab.page.locator(`#${chart}-chart .key:not([hidden])`).allTextContents();
}

/** Every field that format 2 added. It names no version, since a world saves in the newest. */
export const fieldsOfFormat2 = {
  gravity: { x: 0, y: -9.81 },
  rollingResistance: 0.01,
  bounds: { x1: -2, y1: -1, x2: 2, y2: 3 },
  circles: [
    { cx: -1, cy: 2, r: 0.1, ax: 0.5, ay: -0.25, gravityScale: 0.5, damping: 0.2, label: "Å, 1" },
    { cx: 0, cy: 2, r: 0.2, rollingResistance: 0.02, image: "data:,", data: null },
  ],
  fixedCircles: [
    { cx: 0, cy: 0, r: 1, startAngle: 3, endAngle: 6, angle: 0.1, spin: 0.2, surfaceSpeed: 0.3 },
    { cx: 1.5, cy: 2, r: 0.4, sensor: true, gravity: { x: 1, y: 2 }, damping: 3 },
  ],
  fixedPolygons: [
    { x: [-2, -1.5], y: [0, 0], r: 0.05, oneWay: true, kick: 2, move: { cy: 1, seconds: 4 } },
  ],
  links: [
    { a: 0, x: -1, y: 2.5, type: "rope", length: 0.75 },
    { a: 0, b: 1, type: "spring", length: 1, hertz: 3, dampingRatio: 0.4, color: "red" },
  ],
  attractors: [{ cx: 1, cy: 1, strength: -2, power: -1, r: 1.5, mask: 3 }],
};

/** A scene of format 3, with those and every field of a table. */
export const everything = {
  ...fieldsOfFormat2,
  version: 3,
  table: { g: 9.81, sliding: 0.3, rolling: 0.02, spinning: 5 },
  circles: [
    ...fieldsOfFormat2.circles,
    { cx: -1.5, cy: 1, r: 0.1, spinX: -3, spinY: 4 },
    { cx: 1.5, cy: 1, r: 0.1, puck: true },
  ],
  fixedCircles: [
    ...fieldsOfFormat2.fixedCircles,
    { cx: 1.5, cy: 0, r: 0.3, sensor: true, table: { sliding: 0.5, rolling: 0, spinning: 20 } },
  ],
};
