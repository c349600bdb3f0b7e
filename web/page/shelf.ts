/** The visitor's own scenes, kept in the browser's storage, one entry each. */

import type { Scene } from "carom";

const PREFIX = "carom:scene:";

export interface Kept {
  title: string;
  /** Of the built-in scene that it began as, whose script it still runs. */
  slug: string;
  isForeign: boolean;
  zeroOfHeight?: number | undefined;
  scene: Scene;
}

/** Each entry as this tab last read or wrote it, to notice what another tab has done since. */
export const seen = new Map<string, string>();

function entries(): [key: string, text: string][] {
  try {
    return Object.entries<string>(localStorage)
      .filter(([name]) => name.startsWith(PREFIX))
      .map(([name, text]) => [name.slice(PREFIX.length), text]);
  } catch {
    // The browser denies storage to this page. Keeping a scene will say so.
    return [];
  }
}

/** An entry is its title, a line break, and the rest as JSON, so that a list need parse nothing. */
function titleOf(text: string): string {
  return text.split("\n", 1)[0];
}

/** Oldest first. */
export function listKept(): { key: string; title: string }[] {
  return entries()
    .map(([key, text]) => ({ key, title: titleOf(text) }))
    .sort((a, b) => Number(a.key) - Number(b.key));
}

export function readKept(key: string): Kept {
  const text = localStorage.getItem(PREFIX + key);
  if (text === null) throw new Error("it names a scene that is not kept in this browser");
  seen.set(key, text);
  const title = titleOf(text);
  return { ...(JSON.parse(text.slice(title.length)) as Kept), title };
}

/** Whether the entry is there as this tab left it. */
export function isAsSeen(key: string): boolean {
  return localStorage.getItem(PREFIX + key) === seen.get(key);
}

function newKey(): string {
  return String(Math.max(Date.now(), ...entries().map(([key]) => Number(key) + 1 || 0)));
}

/** `title`, with a number if a scene other than that of `key` has it already. */
function unusedTitle(title: string, key: string): string {
  const used = new Set(listKept().flatMap((kept) => (kept.key === key ? [] : kept.title)));
  let candidate = title;
  for (let number = 2; used.has(candidate); number++) candidate = `${title} (${number})`;
  return candidate;
}

/**
 * Gives the key, and a title that no other entry has. The key is a new one if another tab has
 * changed the entry: both versions stay.
 */
export function keep(kept: Kept, key: string | undefined): { key: string; title: string } {
  const stored = key === undefined ? null : localStorage.getItem(PREFIX + key);
  if (key === undefined || (stored !== null && stored !== seen.get(key))) key = newKey();
  const { title: wanted, ...rest } = kept;
  const title = unusedTitle(wanted.replaceAll("\n", " "), key);
  const text = `${title}\n${JSON.stringify(rest)}`;
  localStorage.setItem(PREFIX + key, text);
  seen.set(key, text);
  return { key, title };
}

export function discard(key: string): void {
  localStorage.removeItem(PREFIX + key);
}
