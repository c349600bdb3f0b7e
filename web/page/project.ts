/** A scene as a document: where it came from, what it is called, and where it is kept. */

import type { Scene } from "carom";
import type { Exhibit } from "./scenes/exhibit.ts";

const MAX_TITLE_LENGTH = 80;

export interface Project {
  readonly exhibit: Exhibit;
  /** It came from a file or a link, so it is not trusted to load pictures. */
  readonly isForeign: boolean;
  /** The address's fragment that opens it as it first was. */
  readonly fragment: string;
  title: string;
  /** Its place on the shelf, once it is the visitor's own. */
  key?: string;
  /** The y that was typed as the zero of height, in place of the floor's. */
  zeroOfHeight?: number | undefined;
  /** It has something that opening it again from the list would not bring back. */
  isChanged?: boolean;
  /** It belongs on the shelf, which lacks its latest changes. `isInFile` once a file has them. */
  unkept?: { cause: string; isInFile: boolean };
}

export function builtIn(exhibit: Exhibit): Project {
  return { exhibit, isForeign: false, fragment: `#${exhibit.slug}`, title: exhibit.title };
}

/** Earlier releases kept a file's extension in its title. */
function stem(name: string): string {
  return name.replace(/\.json5?$/i, "");
}

/** A name for a file that holds something of the project. */
export function fileName({ exhibit, key, title }: Project, extension: string): string {
  const words = stem(title).match(/[\p{L}\p{N}]+/gu) ?? ["scene"];
  const own = words
    .join("-")
    .toLowerCase()
    .replace(/^carom-/, "");
  return `carom-${key === undefined ? exhibit.slug || "scene" : own}.${extension}`;
}

/** Each character that some system forbids in a file's name, over a look-alike that all allow. */
const FORBIDDEN = '"*/:<>?\\|';
const STAND_INS = "＂＊／：＜＞？＼｜";

function swapped(text: string, from: string, to: string): string {
  return Array.from(text, (character) => to.charAt(from.indexOf(character)) || character).join("");
}

/** The scene format has no name, so the file's name carries it. */
export function sceneFileName(title: string): string {
  return `${swapped(stem(title), FORBIDDEN, STAND_INS)}.json`;
}

export function titleOfFile(name: string): string {
  return swapped(stem(name), STAND_INS, FORBIDDEN);
}

/** The exhibit of a scene that is none of the page's own. */
export function plainExhibit(scene: Scene): Exhibit {
  return { slug: "", title: "", caption: "Reset brings it back to its start.", scene: () => scene };
}

/** Throws if the scene says nothing at all, which no one means to open in place of their work. */
export function brought(name: string, scene: Scene, fragment = ""): Project {
  const isBlank = ([field, value]: [string, unknown]): boolean =>
    field === "version" || (Array.isArray(value) && value.length === 0);
  if (Object.entries(scene).every(isBlank)) throw new Error("it holds no shapes and no settings");
  const title = name.trim().slice(0, MAX_TITLE_LENGTH) || "A shared scene";
  return { exhibit: plainExhibit(scene), isForeign: true, fragment, title, isChanged: true };
}
