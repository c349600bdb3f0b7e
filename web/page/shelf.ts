/** The visitor's own scenes, kept in the browser's storage, one entry each. */

import type { Scene } from "carom";

const PREFIX = "carom:scene:";

export interface Kept {
  title: string;
  /** Of the built-in scene that it began as, whose script it still runs. */
  slug: string;
  isForeign: boolean;
  scene: Scene;
}

/** Each entry as this tab last read or wrote it, to notice what another tab has done since. */
const seen = new Map<string, string>();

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

function newKey(): string {
  return String(Math.max(Date.now(), ...entries().map(([key]) => Number(key) + 1 || 0)));
}

/** Gives the key. That is a new one if another tab has changed the entry: both versions stay. */
export function keep({ title, ...rest }: Kept, key: string | undefined): string {
  const text = `${title.replaceAll("\n", " ")}\n${JSON.stringify(rest)}`;
  const stored = key === undefined ? null : localStorage.getItem(PREFIX + key);
  if (key === undefined || (stored !== null && stored !== seen.get(key))) {
    key = entries().find(([, other]) => other === text)?.[0] ?? newKey();
  }
  localStorage.setItem(PREFIX + key, text);
  seen.set(key, text);
  return key;
}

export function discard(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

/** `title`, with a number if a kept scene has it already. */
export function unusedTitle(title: string): string {
  const used = new Set(listKept().map((kept) => kept.title));
  let candidate = title;
  for (let number = 2; used.has(candidate); number++) candidate = `${title} ${number}`;
  return candidate;
}
