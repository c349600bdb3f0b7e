import { asFields, wrongType } from "./checks.ts";
import { checked, engine } from "./engine.ts";
import { sceneLists, sceneVersion, settingFields, type Fields } from "./fields.ts";
import { readSettings, writeSettings } from "./settings.ts";
import type { Shapes } from "./shapes.ts";
import type { SavedScene } from "./types.ts";

const sceneFields: Fields = {
  version: "number",
  ...settingFields,
  ...Object.fromEntries(
    sceneLists.flatMap(({ name, tutorialName }) => [
      [name, "any"],
      [tutorialName, "any"],
    ]),
  ),
};

/** Fills an empty world. */
export function loadScene(where: string, world: number, shapes: Shapes, scene: unknown): void {
  // The version comes first, as a newer scene may have fields that are unknown here.
  const version = (scene as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version !== sceneVersion) {
    throw new RangeError(
      version > sceneVersion
        ? `${where}: version ${version} is newer than this Carom, which reads ${sceneVersion}`
        : `${where}: version must be ${sceneVersion}, got ${version}`,
    );
  }
  const fields = asFields(where, "the scene", scene, sceneFields);
  writeSettings(where, world, fields);

  for (const { kind, name, tutorialName } of sceneLists) {
    if (fields[name] !== undefined && fields[tutorialName] !== undefined) {
      throw new TypeError(`${where}: give ${name} or ${tutorialName}, not both`);
    }
    const field = fields[name] === undefined ? tutorialName : name;
    const items = fields[field];
    if (items === undefined) continue;
    if (!Array.isArray(items)) throw wrongType(where, field, "an array", items);
    if (kind === "circle") checked(field, engine.reserve(world, items.length));
    for (let index = 0; index < items.length; index++) {
      shapes.add(`${field}[${index}]`, kind, items[index]);
    }
  }
}

export function saveScene(where: string, world: number, shapes: Shapes): SavedScene {
  const lists = sceneLists.map(({ kind, name }) => [name, shapes.saved(where, kind)]);
  return {
    version: sceneVersion,
    ...readSettings(where, world),
    ...Object.fromEntries(lists),
  } as SavedScene;
}
