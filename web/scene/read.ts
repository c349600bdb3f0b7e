/** From plain values to a scene: each key gets its proper spelling, and each value its type. */

import type { Scene } from "carom";
import { quoted } from "../api/checks.ts";
import {
  type FieldType,
  type Form,
  itemForms,
  linkTypes,
  sceneLists,
  sceneVersion,
  settingsForm,
  solverNames,
} from "../api/fields.ts";
import { unknownField } from "../api/spelling.ts";

type Plain = Record<string, unknown>;

/** Gives the value that was meant, or throws. `place` is like "circles[7].r". */
type Reader = (value: unknown, place: string) => unknown;

const NUMBER = /^(?:[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|0x[\da-f]+)$/i;

function refuse(place: string, expected: string, value: unknown): never {
  throw new TypeError(`${place} must be ${expected}, got ${quoted(value)}`);
}

function isObject(value: unknown): value is Plain {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function readNumber(value: unknown, place: string): number {
  const number = typeof value === "string" && NUMBER.test(value.trim()) ? Number(value) : value;
  if (typeof number === "number" && Number.isFinite(number)) return number;
  // "1,234" is 1234 to some and 1.234 to others.
  const hasComma = typeof value === "string" && /\d,\d/.test(value);
  return refuse(place, hasComma ? "a number with no comma, like 1234.5" : "a finite number", value);
}

function readText(value: unknown, place: string): string {
  return typeof value === "string" ? value : refuse(place, "text", value);
}

function oneOf(choices: readonly (string | boolean)[]): Reader {
  return (value, place) => {
    const word = typeof value === "string" ? value.trim().toLowerCase() : value;
    const choice = choices.find((known) => word === known || word === String(known));
    return choice ?? refuse(place, choices.map(quoted).join(" or "), value);
  };
}

function listOf(readItem: Reader): Reader {
  return (value, place) =>
    Array.isArray(value)
      ? value.map((item, index) => readItem(item, `${place}[${index}]`))
      : refuse(place, "an array", value);
}

/** `aliases` maps further names to those of `readers`. The scene itself has the place "". */
function objectOf(
  readers: Record<string, Reader>,
  required: readonly string[] = [],
  aliases: Record<string, string> = {},
): Reader {
  const names = new Map(Object.keys(readers).map((name) => [name.toLowerCase(), name]));
  for (const [alias, name] of Object.entries(aliases)) names.set(alias.toLowerCase(), name);
  const nameOf = (key: string): string | undefined => names.get(key.trim().toLowerCase());

  return (value, place) => {
    const subject = place || "the scene";
    if (!isObject(value)) refuse(subject, "an object", value);
    const result: Plain = {};
    for (const key in value) {
      const name = nameOf(key);
      if (name === undefined) {
        throw new TypeError(`${subject}: ${unknownField(key, Object.keys(readers))}`);
      }
      // Null leaves a field out, but it is as good a value as any for the user's own.
      if (value[key] === null && name !== "data") continue;
      if (name in result) {
        const twins = Object.keys(value).filter((other) => nameOf(other) === name);
        throw new TypeError(`${subject}: ${twins.map(quoted).join(" and ")} are the same field`);
      }
      result[name] = readers[name](value[key], place ? `${place}.${name}` : name);
    }
    const missing = required.find((name) => !(name in result));
    if (missing) throw new TypeError(`${subject}: ${missing} is missing`);
    return result;
  };
}

const readerOfType: Record<Exclude<FieldType, Form>, Reader> = {
  number: readNumber,
  numbers: listOf(readNumber),
  boolean: oneOf([true, false]),
  string: readText,
  any: (value) => value,
};

/** The fields that are read with more care, or more leave, than their type asks. */
const readerOfField: Record<string, Reader | undefined> = {
  solver: oneOf(solverNames),
  type: oneOf(linkTypes),
  // Balls are often numbered. Other numbers may have been written in several ways, as 1.50 is.
  label: (value, place) => (Number.isSafeInteger(value) ? String(value) : readText(value, place)),
};

function readersOf({ fields }: Form): Record<string, Reader> {
  const readerOf = (type: FieldType): Reader =>
    typeof type === "object" ? objectOf(readersOf(type), type.required) : readerOfType[type];
  return Object.fromEntries(
    Object.entries(fields).map(([name, type]) => [name, readerOfField[name] ?? readerOf(type)]),
  );
}

function readVersion(value: unknown): number {
  const version = readNumber(value, "version");
  if (version > sceneVersion) {
    throw new RangeError(
      `version ${version} is newer than this Carom, which reads scenes up to version ${sceneVersion}`,
    );
  }
  if (version < 1 || !Number.isInteger(version)) refuse("version", "a positive integer", value);
  return version;
}

const readers: Record<string, Reader> = { version: readVersion, ...readersOf(settingsForm) };
const tutorialNames: Record<string, string> = {};
for (const { kind, name, tutorialName } of sceneLists) {
  const itemReaders = readersOf(itemForms[kind]);
  if (kind === "fixedCircle") itemReaders.after = readNumber;
  if (kind === "link") itemReaders.fixedCircle = itemReaders.fixedPolygon = readNumber;
  readers[name] = listOf(objectOf(itemReaders, itemForms[kind].required));
  if (tutorialName) tutorialNames[tutorialName] = name;
}
const readFields = objectOf(readers, [], tutorialNames);

export function readScene(value: unknown): Scene {
  // The version comes first, or a newer format would be refused for its unknown fields.
  for (const [key, field] of isObject(value) ? Object.entries(value) : []) {
    if (/^\s*version\s*$/i.test(key) && field !== null) readVersion(field);
  }
  return readFields(value, "") as Scene;
}
