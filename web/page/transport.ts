/** Play, pause, single step, reset, speed, undo and redo, and the debug view. */

import { byId, element, formatQuantity, onClick, setText } from "./dom.ts";
import { attempt, clearNotice } from "./notice.ts";
import type { Workbench } from "./workbench.ts";

/** The console may set a speed that the menu lacks, which is then listed for as long as it lasts. */
function setUpSpeed({ stage }: Workbench): () => void {
  const menu = byId("speed", HTMLSelectElement);
  const extra = element("option");
  menu.addEventListener("change", () => (stage.run.view.options.speed = Number(menu.value)));
  return () => {
    const speed = stage.run.view.options.speed ?? 1;
    if (Number(menu.value) === speed) return;
    extra.remove();
    if (![...menu.options].some(({ value }) => Number(value) === speed)) {
      menu.append(Object.assign(extra, { value: speed, text: `${formatQuantity(speed)}×` }));
    }
    menu.value = String(speed);
  };
}

export function setUpTransport(bench: Workbench): void {
  const { stage } = bench;
  const showSpeed = setUpSpeed(bench);
  const debug = byId("debug", HTMLInputElement);
  debug.addEventListener("change", () => (stage.run.view.options.debug = debug.checked));

  // The view also pauses by itself, on an error, and from the console.
  const showState = (): void => {
    const { paused, options } = stage.run.view;
    byId("play", HTMLElement).classList.toggle("paused", paused);
    setText("play-text", paused ? "Play" : "Pause");
    debug.checked = options.debug ?? false;
    showSpeed();
  };
  stage.overlays.push(showState);
  stage.on("refresh", () => {
    showState();
    // Unlike `disabled`, this leaves the keyboard's focus where it is.
    byId("undo", HTMLElement).setAttribute("aria-disabled", String(!bench.canTravel(-1)));
    byId("redo", HTMLElement).setAttribute("aria-disabled", String(!bench.canTravel(1)));
  });

  onClick("play", () => {
    clearNotice();
    bench.setPaused(!stage.run.view.paused);
  });
  onClick("step", () => {
    stage.run.view.step();
    bench.setPaused(true);
  });
  onClick("reset", () => void attempt("Cannot reset", () => bench.reset()));
  onClick("restart", () => {
    void attempt("Cannot start from here", () => bench.startFromHere());
  });
  onClick("undo", () => void attempt("Cannot undo", () => bench.travel(-1)));
  onClick("redo", () => void attempt("Cannot redo", () => bench.travel(1)));
}
