/** Says how safe the open scene is, and holds a visitor back from leaving work that is not kept. */

import { byId, setText } from "./dom.ts";
import type { Workbench } from "./workbench.ts";

const KEPT = "It is kept in this browser, which may clear it: Safari does after a week.";

export function setUpSafety(bench: Workbench): void {
  const { stage } = bench;
  const show = (): void => {
    const { key, unkept } = stage.run.project;
    const line = byId("safety", HTMLElement);
    line.hidden = key === undefined && !unkept;
    line.classList.toggle("at-risk", unkept !== undefined);
    setText("safety-text", unkept ? `It is not kept: ${unkept.cause}.` : KEPT);
  };
  stage.on("scene", show);
  stage.on("keep", show);
  addEventListener("beforeunload", (event) => {
    if (bench.hasUnsavedWork()) event.preventDefault();
  });
}
