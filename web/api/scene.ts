/** A world as a scene, and back. */

import { asFields, quoted, tagOf, wrongType, type Given } from "./checks.ts";
import { attempt } from "./engine.ts";
import {
  fixedKinds,
  form,
  kinds,
  sceneLists,
  sceneVersion,
  settingsForm,
  viewWallData,
} from "./fields.ts";
import type { FieldType, ItemKind } from "./fields.ts";
import { migrated } from "./migration.ts";
import type { Parts } from "./parts.ts";
import type { SavedScene } from "./types.ts";

const sceneFields: Record<string, FieldType> = { version: "number", ...settingsForm.fields };
for (const { name, tutorialName = name } of sceneLists) {
  sceneFields[name] = sceneFields[tutorialName] = "any";
}

/** What a scene or a snapshot arrives in. A promise has no fields, and would pass for an empty scene. */
const wrappers = ["Promise", "Response", "Blob", "File"];

function checkVersion(where: string, version: unknown): void {
  if (typeof version !== "number") return;
  if (version > sceneVersion) {
    const newest = `this Carom, which reads up to ${sceneVersion}`;
    throw new RangeError(`${where}: version ${version} is newer than ${newest}`);
  }
  if (version < 1 || !Number.isInteger(version)) {
    throw new RangeError(`${where}: version must be a positive integer, got ${version}`);
  }
}

interface List {
  /** As the scene calls it. */
  name: string;
  items: readonly unknown[];
}

function listsOf(where: string, scene: Given): Record<ItemKind, List> {
  const lists = sceneLists.map(({ kind, name: ownName, tutorialName = ownName }) => {
    const name = scene[ownName] === undefined ? tutorialName : ownName;
    if (name !== tutorialName && scene[tutorialName] !== undefined) {
      throw new TypeError(`${where}: give ${name} or ${tutorialName}, not both`);
    }
    const { [name]: items = [] } = scene;
    if (!Array.isArray(items)) throw wrongType(where, name, "an array", items);
    return [kind, { name, items }];
  });
  return Object.fromEntries(lists) as Record<ItemKind, List>;
}

/** A field that counts items of another list, if it is there. */
function countIn(
  where: string,
  item: unknown,
  field: string,
  most: number,
  what: string,
): number | undefined {
  const count = (item as Given | null | undefined)?.[field] as number | undefined;
  if (count === undefined || (Number.isInteger(count) && count >= 0 && count <= most)) return count;
  const range = most < 0 ? ", and there are none" : `, from 0 to ${most}`;
  const Fault = typeof count === "number" ? RangeError : TypeError;
  throw new Fault(`${where}: ${field} must be ${what}${range}, got ${quoted(count)}`);
}

function without(item: unknown, fields: readonly string[]): Given {
  return Object.fromEntries(
    Object.entries(item as Given).filter(([field]) => !fields.includes(field)),
  );
}

/** Fills an empty world. */
export function loadScene(where: string, { inner, settings, items }: Parts, scene: unknown): void {
  const wrapper = tagOf(scene);
  if (wrappers.includes(wrapper)) {
    throw new TypeError(`${where}: got a ${wrapper}; await the scene or the bytes that it holds`);
  }
  // The version comes first, as a newer scene may have fields that are unknown here.
  checkVersion(where, (scene as Given | null)?.version);
  const fields = asFields(where, "the scene", scene, form(sceneFields));
  settings.write(where, migrated(fields));
  const lists = listsOf(where, fields);
  const added = { circle: 0, fixedCircle: 0, fixedPolygon: 0, link: 0, attractor: 0 };

  const fixedIds = { fixedCircle: [] as number[], fixedPolygon: [] as number[] };

  /** Adds the next items of a list, each as `adapt` gives it. */
  function add(
    kind: ItemKind,
    until = lists[kind].items.length,
    adapt?: (place: string, item: unknown) => unknown,
  ): void {
    for (; added[kind] < until; added[kind]++) {
      const [place, item] = [`${lists[kind].name}[${added[kind]}]`, lists[kind].items[added[kind]]];
      const id = items.add(place, kind, adapt ? adapt(place, item) : item);
      if (kind === "fixedCircle" || kind === "fixedPolygon") fixedIds[kind].push(id);
    }
  }

  const circleCount = lists.circle.items.length;
  attempt(lists.circle.name, () => inner.reserve(circleCount));
  add("circle");
  add("fixedCircle", undefined, (place, item) => {
    const most = lists.fixedPolygon.items.length;
    add("fixedPolygon", countIn(place, item, "after", most, "a number of fixedPolygons") ?? 0);
    return "after" in Object(item) ? without(item, ["after"]) : item;
  });
  add("fixedPolygon");
  add("link", undefined, (place, item) => {
    // The circles were added first, so their ids run from 1.
    const [a, b] = ["a", "b"].map((end) => {
      const index = countIn(place, item, end, circleCount - 1, "a place in circles");
      return index === undefined ? index : index + 1;
    });
    if (a === undefined) return item;

    const ends = fixedKinds.flatMap((kind) => {
      const index = countIn(place, item, kind, fixedIds[kind].length - 1, `a place in ${kind}s`);
      return index === undefined ? [] : fixedIds[kind][index];
    });
    if (ends.length + Number(b !== undefined) > 1) {
      throw new TypeError(`${place}: a link takes only one of b, fixedCircle and fixedPolygon`);
    }
    return { ...without(item, fixedKinds), a, b: b ?? ends.at(0) };
  });
  add("attractor");
}

function isZone({ gravity, damping, table }: Given): boolean {
  return (gravity ?? damping ?? table) !== undefined;
}

export function saveScene(where: string, { settings, items }: Parts): SavedScene {
  const all = (kind: ItemKind): (readonly [id: number, fields: Record<string, unknown>])[] =>
    items.ids(where, kind).map((id) => [id, items.essentials(where, id)]);
  const lists = {
    circle: all("circle"),
    fixedCircle: all("fixedCircle"),
    fixedPolygon: all("fixedPolygon").filter(([, { data }]) => data !== viewWallData),
    link: all("link"),
    attractor: all("attractor"),
  };

  const polygonZones = lists.fixedPolygon.flatMap(([id, polygon], index) =>
    isZone(polygon) ? [{ id, count: index + 1 }] : [],
  );
  for (const [id, circle] of lists.fixedCircle) {
    const earlier = isZone(circle) && polygonZones.findLast((zone) => zone.id < id);
    if (earlier) circle.after = earlier.count;
  }
  const places = new Map<unknown, [field: string, index: number]>();
  for (const kind of lists.link.length > 0 ? kinds : []) {
    lists[kind].forEach(([id], index) => places.set(id, [kind === "circle" ? "b" : kind, index]));
  }
  // One that ends on a view's wall goes with that.
  lists.link = lists.link.filter(([, { b }]) => b === undefined || places.has(b));
  for (const [, link] of lists.link) {
    link.a = places.get(link.a)?.[1];
    const end = places.get(link.b);
    if (!end) continue;
    link[end[0]] = end[1];
    if (end[0] !== "b") delete link.b;
  }

  const scene: Record<string, unknown> = { version: sceneVersion, ...settings.essentials(where) };
  for (const { kind, name } of sceneLists) {
    if (lists[kind].length > 0) scene[name] = lists[kind].map(([, fields]) => fields);
  }
  return scene as unknown as SavedScene;
}
