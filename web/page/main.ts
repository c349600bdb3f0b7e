/** The playground. It uses the library through its public entry points alone. */

import "../global.ts";
import { byId } from "./dom.ts";
import { Editor } from "./editor.ts";
import { setUpNotice, showProblem } from "./notice.ts";
import { setUpReadouts } from "./readouts.ts";
import { setUpSceneList } from "./scene-list.ts";
import { exhibits } from "./scenes/index.ts";
import { setUpSettings } from "./settings.ts";
import { openAddress, setUpSharing } from "./sharing.ts";
import { Stage } from "./stage.ts";
import { setUpTransport } from "./transport.ts";

const REFRESH_MILLISECONDS = 100;

function setUpPanels(stage: Stage): void {
  const refreshers = [setUpSettings(stage), setUpReadouts(stage)];
  let lastRefresh = -Infinity;
  const refresh = (): void => {
    lastRefresh = performance.now();
    for (const refresher of refreshers) refresher();
  };
  stage.addEventListener("open", refresh);
  stage.painters.push(() => {
    if (performance.now() - lastRefresh >= REFRESH_MILLISECONDS) refresh();
  });
}

async function start(): Promise<void> {
  const stage = new Stage(byId("canvas", HTMLCanvasElement));
  setUpNotice();
  setUpSceneList(stage);
  setUpTransport(stage);
  setUpPanels(stage);
  setUpSharing(stage);
  new Editor(stage);
  // This one opens first whatever the address says, so that a bad link leaves something running.
  await stage.open(exhibits[0]);
  await openAddress(stage);
}

start().catch((error: unknown) => {
  showProblem("Cannot start", error);
});
