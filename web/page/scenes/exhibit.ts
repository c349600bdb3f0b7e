import type { Scene, Vector, World } from "carom";
import type { Frame } from "carom/canvas";

/** What a scene does beyond physics. A visitor may erase any shape, so these check `has`. */
export interface Behaviour {
  /** Before each step, and in a pause as the pointer moves, with the pointer's place if it is over the canvas. */
  follow?: (pointer: Vector | null) => void;
  beforeStep?: (dt: number) => void;
  afterDraw?: (context: CanvasRenderingContext2D, frame: Frame) => void;
}

/** An entry in the page's list of scenes. */
export interface Exhibit {
  /** Names it in the page's address. */
  slug: string;
  title: string;
  caption: string;
  /** `count` is the slider's value, for the scene that has one. */
  scene: (count: number) => Scene;
  /** Called with each new world of the scene. */
  start?: (world: World) => Behaviour;
  axes?: boolean;
  /** It opens with trails on. */
  trails?: boolean;
  /** The id of a part of the page that only this scene shows. */
  panel?: string;
}
