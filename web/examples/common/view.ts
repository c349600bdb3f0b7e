/** A view that tells the player when an error stops it. */

import type { World } from "carom";
import { mount, type View, type ViewOptions } from "carom/canvas";

const RESTART = "[data-restart]";

const notice = Object.assign(document.createElement("p"), { id: "stopped", role: "alert" });
// Its look is here, for the pages that have no games.css.
notice.style.cssText = `position: fixed; z-index: 9; inset: auto 16px 16px; max-width: 30rem;
  margin: auto; padding: 12px 16px; border-radius: 12px; background: #b3182c; color: white;
  overflow-wrap: anywhere; pointer-events: none`;
const stopped = new Set<View>();

/** As `mount`. A click on a button with `data-restart` sets a stopped view going again. */
export function mountGame(canvas: HTMLCanvasElement, world: World, options: ViewOptions): View {
  const view = mount(canvas, world, options);
  view.options.onError = (error) => {
    console.error(error);
    stopped.add(view);
    const button = document.querySelector(RESTART)?.textContent?.trim();
    const remedy = button ? `Press “${button}”` : "Reload the page";
    notice.textContent = `This has stopped. ${remedy} to start again. (${String(error)})`;
    document.body.append(notice);
  };
  return view;
}

function resume({ target }: Event): void {
  if (!(target as Element).closest(RESTART)) return;
  for (const view of stopped) view.play();
  stopped.clear();
  notice.remove();
}

// Before the button's own listener, which may pause or replace the view.
addEventListener("click", resume, { capture: true });
