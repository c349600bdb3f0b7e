/** A scene as a document: where it came from, what it is called, and where it is kept. */

import type { Scene } from "carom";
import type { Exhibit } from "./scenes/exhibit.ts";

export interface Project {
  readonly exhibit: Exhibit;
  /** It came from a file or a link, so it is not trusted to load pictures. */
  readonly isForeign: boolean;
  /** The address's fragment that opens it as it first was. */
  readonly fragment: string;
  title: string;
  /** Its place on the shelf, once it is the visitor's own. */
  key?: string;
  /** It has something that opening it again from the list would not bring back. */
  isChanged?: boolean;
}

export function builtIn(exhibit: Exhibit): Project {
  return { exhibit, isForeign: false, fragment: `#${exhibit.slug}`, title: exhibit.title };
}

/** A name for a file that holds something of the project. */
export function fileName({ exhibit, key, title }: Project, extension: string): string {
  const words = title.replace(/\.json5?$/i, "").match(/[\p{L}\p{N}]+/gu) ?? ["scene"];
  const own = words
    .join("-")
    .toLowerCase()
    .replace(/^carom-/, "");
  return `carom-${key === undefined ? exhibit.slug || "scene" : own}.${extension}`;
}

export function brought(title: string, scene: Scene, fragment = ""): Project {
  const caption = "Reset brings it back to its start.";
  const exhibit = { slug: "", title, caption, scene: () => scene };
  return { exhibit, isForeign: true, fragment, title, isChanged: true };
}
