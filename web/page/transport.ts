/** Play, pause, single step, reset, speed and the debug view. */

import type { SolverName } from "carom";
import { byId, onClick, radios, setText } from "./dom.ts";
import { attempt, clearNotice } from "./notice.ts";
import type { Stage } from "./stage.ts";

export function setUpTransport(stage: Stage): void {
  const speed = byId("speed", HTMLSelectElement);
  const debug = byId("debug", HTMLInputElement);
  const choose = (): void => {
    stage.choose({ speed: Number(speed.value), debug: debug.checked });
  };
  choose();
  speed.addEventListener("change", choose);
  debug.addEventListener("change", choose);

  // The view also pauses by itself, on an error, and from the console.
  const showState = (): void => {
    const { paused, options } = stage.run.view;
    byId("play", HTMLElement).classList.toggle("paused", paused);
    setText("play-text", paused ? "Play" : "Pause");
    debug.checked = options.debug ?? false;
  };
  stage.painters.push(showState);

  onClick("play", () => {
    clearNotice();
    stage.setPaused(!stage.run.view.paused);
    showState();
  });
  onClick("step", () => {
    stage.setPaused(true);
    stage.run.view.step();
    showState();
  });
  onClick("reset", () => {
    const solver = radios("solver").find(({ checked }) => checked)?.value as SolverName;
    void attempt("Cannot keep the solver", () => stage.reset(solver));
  });
}
