/** Checks of names and types. The engine checks the ranges, so each limit lives once. */

import type { FieldType, Form } from "./fields.ts";
import { unknownField } from "./spelling.ts";

export type Given = Readonly<Record<string, unknown>>;

/** A value as an error quotes it: short, and without running any of the user's code. */
export function quoted(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

export function wrongType(where: string, field: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${where}: ${field} must be ${wanted}, got ${quoted(value)}`);
}

export function asNumber(where: string, field: string, value: unknown): number {
  if (typeof value !== "number") throw wrongType(where, field, "a number", value);
  return value;
}

/** A group or mask. Negative numbers are what `~` gives. */
export function asBits(where: string, field: string, value: unknown): number {
  const bits = asNumber(where, field, value);
  if (bits === bits >>> 0 || bits === (bits | 0)) return bits >>> 0;
  throw new RangeError(`${where}: ${field} must be a whole number of 32 bits, got ${bits}`);
}

export function asChoice<Choice extends string>(
  where: string,
  field: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  const error = wrongType(where, field, `one of "${choices.join('", "')}"`, value);
  throw typeof value === "string" ? new RangeError(error.message) : error;
}

/** Whether the engine could have given out this id. */
export function isId(where: string, id: unknown): id is number {
  return asNumber(where, "id", id) === (id as number) >>> 0 && id !== 0;
}

export function asId(where: string, id: unknown): number {
  if (isId(where, id)) return id;
  throw new RangeError(`${where}: there is no shape with id ${quoted(id)}`);
}

/** The items of a list, which Embind would turn into numbers whatever they were. */
export function checkNumbers(where: string, field: string, list: ArrayLike<unknown>): void {
  if (list instanceof Float64Array) return;
  for (let index = 0; index < list.length; index++) {
    if (typeof list[index] !== "number") asNumber(where, `${field}[${index}]`, list[index]);
  }
}

/** The bytes of a buffer or of a view of one. */
export function bytesOf(source: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(source)) {
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }
  return tagOf(source).endsWith("ArrayBuffer") ? new Uint8Array(source as ArrayBuffer) : undefined;
}

/** Unlike `instanceof`, this also knows an object from another frame or realm. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function checkType(where: string, field: string, value: unknown, type: FieldType): void {
  if (typeof type === "object") {
    asFields(where, field, value, type, type.required, `${field}.`);
  } else if (type === "numbers") {
    const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
    if (!isList) throw wrongType(where, field, "an array of numbers", value);
  } else if (type !== "any" && typeof value !== type) {
    throw wrongType(where, field, `a ${type}`, value);
  }
}

/** An object with only these fields, each of its type or `undefined`, and with the required ones. */
export function asFields(
  where: string,
  what: string,
  value: unknown,
  form: Form,
  required = form.required,
  prefix = "",
): Given {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw wrongType(where, what, "an object", value);
  }
  const [given, { fields }] = [value as Given, form];
  for (const field in given) {
    if (!Object.hasOwn(fields, field)) {
      throw new TypeError(`${where}: ${unknownField(field, Object.keys(fields), prefix)}`);
    }
    const [item, type] = [given[field], fields[field]];
    if (item === undefined || (type === "number" && typeof item === "number")) continue;
    checkType(where, prefix + field, item, type);
  }
  for (const field of required) {
    if (given[field] === undefined) checkType(where, prefix + field, undefined, fields[field]);
  }
  return given;
}
