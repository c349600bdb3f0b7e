/** <carom-world> as a React component, which a server can render too. */

import type { Scene } from "carom";
import "carom/canvas";
import type { CaromWorldAttributes, CaromWorldElement, ViewOptions } from "carom/canvas";
import {
  createElement,
  type ForwardedRef,
  forwardRef,
  type ForwardRefExoticComponent,
  type HTMLAttributes,
  type ReactElement,
  type RefAttributes,
  useCallback,
  useImperativeHandle,
  useRef,
  useSyncExternalStore,
} from "react";
import { DEFER } from "../element/hydration.ts";
import { isSameData } from "./same-data.ts";

export type { CaromWorldElement };

type Attributes = { [Name in keyof CaromWorldAttributes]?: CaromWorldAttributes[Name] | undefined };

export interface CaromWorldProps extends Attributes, HTMLAttributes<CaromWorldElement> {
  /** A scene with other contents starts a new world. An equal one leaves the world running. */
  scene?: Scene | null | undefined;
  /** Those of `mount`. They can change while the world runs. */
  options?: ViewOptions | undefined;
}

const subscribeToNothing = () => () => undefined;

/** False on a server, and while its HTML is being hydrated. */
function useIsHydrated(): boolean {
  return useSyncExternalStore(
    subscribeToNothing,
    () => true,
    () => false,
  );
}

/** A server leaves out what is `false`, but with `balls` these two have to be turned off. */
const spelt = <Value>(value: Value): Value | "false" => (value === false ? "false" : value);

function Component(props: CaromWorldProps, ref: ForwardedRef<CaromWorldElement>): ReactElement {
  const { scene = null, options, className, imageFit, interactive, walls, ...rest } = props;
  const own = useRef<CaromWorldElement | null>(null);
  const given = useRef<ViewOptions | undefined>(undefined);
  // HTML cannot carry objects, and React assigns no properties as it hydrates.
  const attach = useCallback(
    (element: CaromWorldElement | null) => {
      own.current = element;
      if (!element) return;
      if (!isSameData(given.current, options)) element.options = options ?? {};
      given.current = options;
      if (!isSameData(element.scene, scene)) element.scene = scene;
    },
    [scene, options],
  );
  useImperativeHandle(ref, () => own.current!, []);
  return createElement("carom-world", {
    ...rest,
    ref: attach,
    class: className,
    "image-fit": imageFit,
    interactive: spelt(interactive),
    walls: spelt(walls),
    // Until then the element would miss its scene, and would restyle children that React must match.
    [DEFER]: useIsHydrated() ? undefined : "",
  });
}

export const CaromWorld: ForwardRefExoticComponent<
  CaromWorldProps & RefAttributes<CaromWorldElement>
> = Object.assign(forwardRef(Component), { displayName: "CaromWorld" });
