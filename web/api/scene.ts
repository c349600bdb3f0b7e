import { asFields, wrongType } from "./checks.ts";
import { checked, engine } from "./engine.ts";
import { sceneLists, sceneVersion, settingFields, version2Fields, type Fields } from "./fields.ts";
import type { WorldSettings } from "./settings.ts";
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
export function loadScene(
  where: string,
  world: number,
  settings: WorldSettings,
  shapes: Shapes,
  scene: unknown,
): void {
  // The version comes first, as a newer scene may have fields that are unknown here.
  const version = (scene as { version?: unknown } | null)?.version;
  if (
    typeof version === "number" &&
    !(Number.isInteger(version) && version >= 1 && version <= sceneVersion)
  ) {
    throw new RangeError(
      version > sceneVersion
        ? `${where}: version ${version} is newer than this Carom, which reads up to ${sceneVersion}`
        : `${where}: version must be a positive integer, got ${version}`,
    );
  }
  const fields = asFields(where, "the scene", scene, sceneFields);
  settings.write(where, fields);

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

export function saveScene(where: string, settings: WorldSettings, shapes: Shapes): SavedScene {
  const lists = sceneLists.map(({ kind, name }) => [name, shapes.saved(where, kind)] as const);
  const now = settings.read(where);
  const isNew = (part: object): boolean => version2Fields.some((field) => field in part);
  return {
    version: isNew(now) || lists.some(([, items]) => items.some(isNew)) ? 2 : 1,
    ...now,
    ...Object.fromEntries(lists),
  } as SavedScene;
}
