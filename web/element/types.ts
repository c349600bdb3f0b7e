/** The types of <carom-world>, for the DOM and for JSX. */

import type { Scene, World } from "carom";
// The declarations drop these two, so a user needs neither package.
import type {} from "preact";
import type {} from "react";
import type { ViewOptions } from "../canvas/options.ts";
import type { ElementsView } from "../dom/index.ts";
import type { View } from "../canvas/view-types.ts";

/** Each is an attribute and a property. */
export interface CaromWorldAttributes {
  src: string;
  /** A selector. Each match among the children is a ball, and there is no canvas. */
  balls: string;
  /** A selector for the children that `balls` bounce off. */
  obstacles: string;
  debug: boolean;
  axes: boolean;
  upright: boolean;
  /** Its attribute is `image-fit`. */
  imageFit: "cover" | "contain";
  interactive: boolean | "circles";
  /** Frames the scene once, so that it fills the element, unless `options.bounds` are given. */
  fit: boolean;
  paused: boolean;
  walls: boolean | "open";
  /** CSS pixels, or any CSS length. The page's own CSS overrules them. */
  width: number | string | null;
  height: number | string | null;
}

export interface CaromWorldElement extends HTMLElement, CaromWorldAttributes {
  /** A scene to show, in place of `src` or a child <script>. Each assignment loads it afresh. */
  scene: Scene | null;
  /** Gives the world once it runs, or the reason why it cannot. Each new load has a new promise. */
  readonly ready: Promise<World>;
  /** `null` until `ready`, and again after the element leaves the page, which disposes of it. */
  readonly world: World | null;
  /** With `balls`, it has `idOf` and `elementOf`. */
  readonly view: (View & Partial<Pick<ElementsView, "idOf" | "elementOf">>) | null;
  /** Those of `mount`. Assign an object, or to one field. They outlast a change of scene. */
  options: ViewOptions;
  /** Starts the scene again in a new world, and gives the new `ready`. */
  reset(): Promise<World>;
}

type OwnProps = CaromWorldAttributes & {
  "image-fit": CaromWorldAttributes["imageFit"];
  scene: Scene | null;
  options: ViewOptions;
};
type Ref = { current: CaromWorldElement | null } | ((element: CaromWorldElement | null) => void);

/** What a framework lets a <div> have, and the element's own. */
type Props<Elements> = Omit<Elements extends { div: infer Div } ? Div : object, "ref"> & {
  [Name in keyof OwnProps]?: OwnProps[Name] | undefined;
} & { ref?: Ref | null | undefined };

declare global {
  interface HTMLElementTagNameMap {
    "carom-world": CaromWorldElement;
  }
}

/* eslint-disable @typescript-eslint/no-namespace
   -- JSX looks its elements up in an interface of a namespace. */
// eslint-disable-next-line @typescript-eslint/ban-ts-comment
/** @ts-ignore A user may have React without its types, which cannot be added to. */
declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "carom-world": Props<this>;
    }
  }
}

declare module "preact" {
  namespace JSX {
    interface IntrinsicElements {
      "carom-world": Props<this>;
    }
  }
}
