/** Finds the scene that an element is to show. */

import type { Scene } from "carom";
import { parseScene } from "carom/scene";
import { tutorialScene } from "../tutorial-scene.ts";
import type { CaromWorldElement } from "./types.ts";

async function fetchScene(src: string, signal: AbortSignal): Promise<Scene> {
  const response = await fetch(src, { signal }).catch((error: unknown) => {
    if (new URL(src, document.baseURI).protocol !== "file:") throw error;
    throw new Error("browsers do not fetch from file://, so put the page on a server");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return parseScene(new Uint8Array(await response.arrayBuffer()));
}

/** The text of the child <script>, where that is the source. */
export function inlineTextOf(element: CaromWorldElement): string | undefined {
  if (element.scene || element.src) return undefined;
  const isScene = (child: Element): boolean => child.matches('script[type="application/json" i]');
  return [...element.children].find(isScene)?.textContent ?? undefined;
}

/** An element that the parser has just made has no children yet. */
export async function childrenParsed({ scene, src }: CaromWorldElement): Promise<void> {
  if (scene || src || document.readyState !== "loading") return;
  await new Promise((done) => document.addEventListener("readystatechange", done, { once: true }));
}

export async function sceneOf(element: CaromWorldElement, signal: AbortSignal): Promise<Scene> {
  const text = inlineTextOf(element);
  if (text !== undefined) return parseScene(text);
  return element.scene ?? (element.src ? fetchScene(element.src, signal) : tutorialScene);
}
