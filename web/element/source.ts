/** Finds the scene that an element is to show. */

import type { Scene } from "carom";
import { parseScene } from "carom/scene";
import { BALLS_SCENE } from "./balls.ts";
import type { CaromWorldElement } from "./types.ts";

/** How long after the page has loaded its scripts may take to assign a scene, in milliseconds. */
const PATIENCE = 200;

async function fetchScene(src: string, signal: AbortSignal): Promise<Scene> {
  const response = await fetch(src, { signal }).catch((error: unknown) => {
    if (new URL(src, document.baseURI).protocol !== "file:") throw error;
    throw new Error("browsers do not fetch from file://, so put the page on a server");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return parseScene(new Uint8Array(await response.arrayBuffer()));
}

const isJson = (script: Element): boolean => script.matches('[type="application/json" i]');

/** The child <script> that is the source, or was meant to be. */
export function inlineScriptOf(element: CaromWorldElement): Element | undefined {
  if (element.scene || element.src) return undefined;
  const scripts = [...element.children].filter((child) => child.matches("script:not([src])"));
  // Among balls, the page may have scripts that are none of our business.
  const isMeant = (script: Element): boolean =>
    !element.balls || (!script.hasAttribute("type") && /^\s*\{/.test(script.textContent));
  return scripts.find(isJson) ?? scripts.find(isMeant);
}

function parseScript(script: Element): Scene {
  if (isJson(script)) return parseScene(script.textContent);
  const type = script.getAttribute("type");
  const has = type === null ? "no type" : `type="${type}"`;
  throw new Error(`its <script> has ${has}, and needs type="application/json"`);
}

function nextReadyState(): Promise<unknown> {
  return new Promise((done) => document.addEventListener("readystatechange", done, { once: true }));
}

/** An element that the parser has just made has no children yet. */
export async function childrenParsed({ scene, src, balls }: CaromWorldElement): Promise<void> {
  if ((balls || !(scene || src)) && document.readyState === "loading") await nextReadyState();
}

/** Fails once a scene has had time to come. One that does come starts another load. */
async function missScene(element: CaromWorldElement): Promise<never> {
  while (document.readyState !== "complete") await nextReadyState();
  await new Promise((done) => setTimeout(done, PATIENCE));
  if (element.hasAttribute("scene")) {
    throw new Error(
      'scene is a property, not an attribute; import "carom/canvas" before rendering',
    );
  }
  throw new Error(
    'this <carom-world> has no scene. Give it a src, a scene property, a <script type="application/json"> or balls. In React on a server, use <CaromWorld> from "carom/react"',
  );
}

export async function sceneOf(element: CaromWorldElement, signal: AbortSignal): Promise<Scene> {
  const { balls, src } = element;
  const script = inlineScriptOf(element);
  const scene = script
    ? parseScript(script)
    : (element.scene ?? (src ? await fetchScene(src, signal) : null));
  return balls ? { ...BALLS_SCENE, ...scene } : (scene ?? missScene(element));
}
