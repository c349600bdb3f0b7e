// A table in the playground: its settings, and the fields of its balls and patches.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";
import { downloaded, draw, openDetails, press, sceneOf, shows, type } from "./lab.mjs";

const { open, openPlayground } = useBrowser();

const tableOf = (tab) => tab.run(() => world.settings.table);

async function openNewTable() {
  const tab = await open("index.html#new");
  await shows(tab, "A new scene");
  assert.ok(await tab.page.isHidden("#table-g"));
  await tab.page.check("#has-table");
  return tab;
}

test("every field of a table is typed, and outlasts a file, a reload, Undo and Redo", async () => {
  const tab = await openNewTable();
  assert.deepEqual(await tableOf(tab), { g: 981, sliding: 0.2, rolling: 0.01, spinning: 10.9 });
  const table = { g: 500, sliding: 0.3, rolling: 0.02, spinning: 4 };
  for (const [name, value] of Object.entries(table)) await type(tab, { [`#table-${name}`]: value });
  await draw(tab, "mouse", "circle", [-100, 100]);
  await type(tab, { spinX: -2, spinY: 7 });
  await tab.page.check("#inspector [name=puck]");
  await draw(tab, "mouse", "zone", [
    [0, 0],
    [100, -100],
  ]);
  await type(tab, { "table.sliding": 0.5, "table.rolling": 0, "table.spinning": 30 });

  const scene = await sceneOf(tab);
  assert.deepEqual(scene.table, table);
  assertNear(scene.circles[0], { spinX: -2, spinY: 7, puck: 1 }, 0);
  assert.deepEqual(scene.fixedPolygons[0].table, { sliding: 0.5, rolling: 0, spinning: 30 });

  const travel = async (button) => {
    for (let i = 0; i < 30 && (await tab.page.isEnabled(button)); i++) await press(tab, button);
  };
  await travel("#undo");
  assert.equal(await tableOf(tab), undefined);
  await travel("#redo");
  assert.deepEqual(await sceneOf(tab), scene);

  const { text } = await downloaded(tab, "#save");
  await tab.page.reload();
  await shows(tab, "My scene");
  const parts = ({ table, circles, fixedPolygons }) => [table, circles, fixedPolygons];
  assert.deepEqual(parts(await sceneOf(tab)), parts(scene));
  await tab.replaceWorld(() => tab.openFile(text));
  assert.deepEqual(parts(await sceneOf(tab)), parts(scene));
});

test("a patch loses its cloth when its boxes are emptied, or it is made solid", async () => {
  const tab = await openPlayground("table");
  const [ice, rough] = await tab.run(() =>
    [...world.fixedCircles(), ...world.fixedPolygons()].flatMap(({ id, table }) =>
      table ? id : [],
    ),
  );
  const clothOf = (id) => tab.run((id) => world.get(id).table, id);
  await tab.page.selectOption("#selection", { label: `Patch ${rough}` });
  await type(tab, { "table.sliding": "" });
  assert.deepEqual(await clothOf(rough), { rolling: 0.5 });
  await type(tab, { "table.rolling": "" });
  assert.equal(await clothOf(rough), undefined);

  await tab.page.selectOption("#selection", `${ice}`);
  await openDetails(tab);
  await tab.page.uncheck("#inspector [name=sensor]");
  assert.equal(await clothOf(ice), undefined);
});

test("a wrong value is refused by name, and an empty box takes the default", async () => {
  const tab = await openNewTable();
  await type(tab, { "#table-sliding": 0.7 });
  await type(tab, { "#table-g": "heavy", "#table-rolling": -1, "#table-sliding": "" });
  const [g, rolling] = await tab.page.locator("#table-fields .problem").allInnerTexts();
  assert.match(g, /^Its gravity must be/);
  assert.match(rolling, /^Rolling friction must be/);
  assert.deepEqual(await tableOf(tab), { g: 981, sliding: 0.2, rolling: 0.01, spinning: 10.9 });
});

test("the tutorial's solver refuses a table, and the switch goes back", async () => {
  const tab = await openPlayground();
  await tab.run(() => world.configure({ solver: "tutorial" }));
  await tab.page.click("#has-table");
  assert.match(await tab.text("#table-switch .problem"), /table/);
  assert.equal(await tab.page.isChecked("#has-table"), false);
});

test("a built-in scene's table, once taken away, stays away after a reload", async () => {
  const tab = await openPlayground("table");
  await tab.page.selectOption("#selection", "1");
  assert.ok(await tab.page.isVisible("#fields [name=spinY]"));
  await tab.page.uncheck("#has-table");
  assert.equal(await tab.page.locator("#rare-fields [name=spinY]").count(), 1);
  await tab.page.reload();
  await shows(tab, "Stun, follow, draw");
  assert.equal(await tableOf(tab), undefined);
});

test("a rolling ball's energy is a sphere's, and a puck's a disc's", async () => {
  const tab = await openPlayground();
  const circle = { cx: 0, cy: 0, r: 10, m: 2, vx: 10, spinY: 1, spin: 1 };
  const circles = [circle, { ...circle, cy: 50, puck: true }];
  await tab.replaceWorld(() => tab.openFile({ table: { g: 100 }, circles }));
  const { text } = await downloaded(tab, "#csv");
  const [head, first] = text.split(/\r?\n/).map((line) => line.split(","));
  const energies = first.filter((_, i) => /(Circle|Puck).*kinetic/i.test(head[i])).map(Number);
  assertNear(energies, [100 + 0.4 * 200, 100 + 0.5 * 100], 1e-9);
});
