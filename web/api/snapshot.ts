/** The engine's snapshots, with what JavaScript keeps attached to them as JSON. */

import { asFields, bytesOf, wrongType } from "./checks.ts";
import { attempt, engine } from "./engine.ts";
import { extraFields, form, settingsForm } from "./fields.ts";
import type { Parts } from "./parts.ts";
import { asBounds } from "./settings.ts";

/** How an attachment of this API's begins. A program in C++ may attach anything else. */
const MARK = '{"carom":1,';

const attachmentForm = form({ carom: "any", bounds: settingsForm.fields.bounds, extras: "any" });
const extrasForm = form(extraFields);

function attachmentText(where: string, { settings: { bounds }, items }: Parts): string {
  const entries = [...items.extras].sort(([a], [b]) => a - b);
  const texts = entries.flatMap(([id, extras]) => {
    try {
      const text = JSON.stringify(extras);
      return text === "{}" ? [] : `"${id}":${text}`;
    } catch (cause) {
      const message = `${where}: the data of id ${id} cannot be written as JSON (${String(cause)})`;
      throw new TypeError(message, { cause });
    }
  });
  if (!bounds && texts.length === 0) return "";
  return `${MARK}${bounds ? `"bounds":${JSON.stringify(bounds)},` : ""}"extras":{${texts.join()}}}`;
}

export function takeSnapshot(where: string, parts: Parts): Uint8Array {
  const text = attachmentText(where, parts);
  // Emscripten's encoder, since Jest's jsdom has no TextEncoder. It ends the text with a zero.
  const bytes = new Uint8Array(engine.lengthBytesUTF8(text) + 1);
  engine.stringToUTF8Array(text, bytes, 0, bytes.length);
  const snapshot = attempt(where, () => parts.inner.snapshot(bytes.subarray(0, -1)));
  parts.listeners.mayRollBack = true;
  return snapshot;
}

function parseAttachment(where: string, text: string): unknown {
  try {
    return text.startsWith(MARK) ? JSON.parse(text) : {};
  } catch (cause) {
    throw new RangeError(`${where} is not JSON`, { cause });
  }
}

/** All is checked before anything is changed. */
export function restoreSnapshot(where: string, parts: Parts, snapshot: unknown): void {
  const { inner, settings, items, listeners } = parts;
  const bytes = bytesOf(snapshot);
  if (!bytes) throw wrongType(where, "the snapshot", "a Uint8Array", snapshot);
  const place = `${where}: the snapshot's attachment`;
  const text = attempt(where, () => inner.attachmentOf(bytes));
  const attachment = asFields(place, "it", parseAttachment(place, text), attachmentForm);
  const bounds = asBounds(place, attachment.bounds);
  const extras = Object.entries(attachment.extras ?? {}).map(
    ([id, fields]) => [Number(id), asFields(place, "an entry", fields, extrasForm)] as const,
  );

  attempt(where, () => inner.restore(bytes));
  settings.bounds = bounds;
  items.extras = new Map(extras.filter(([id]) => inner.has(id)));
  listeners.noteRestoring();
}
