/** The playground. It uses the library through its public entry points alone. */

import { openFirstScene } from "./address.ts";
import { byId } from "./dom.ts";
import { Editor } from "./edit/editor.ts";
import { setUpGrid } from "./edit/grid.ts";
import { setUpHandles } from "./edit/handles.ts";
import { setUpInspector } from "./edit/inspector.ts";
import { setUpKeys } from "./edit/keys.ts";
import { setUpStrayPresses } from "./edit/stray-presses.ts";
import { setUpZoom } from "./edit/zoom.ts";
import { setUpEmbed } from "./embed.ts";
import { setUpReadouts } from "./measure/readouts.ts";
import { setUpTrails } from "./measure/trails.ts";
import { setUpNotice, showProblem } from "./notice.ts";
import { setUpSafety } from "./safety.ts";
import { setUpSceneList } from "./scene-list.ts";
import { setUpSettings } from "./settings.ts";
import { setUpSharing } from "./sharing.ts";
import { Stage } from "./stage.ts";
import { setUpTransport } from "./transport.ts";
import { setUpTypingRoom } from "./typing-room.ts";
import { Workbench } from "./workbench.ts";

async function start(): Promise<void> {
  const stage = new Stage(byId("canvas", HTMLCanvasElement));
  const bench = new Workbench(stage);
  setUpNotice();
  setUpSceneList(bench);
  setUpTransport(bench);
  setUpSettings(bench);
  setUpSharing(bench);
  setUpEmbed(bench);
  setUpSafety(bench);
  setUpGrid(stage);
  setUpTrails(stage);
  setUpReadouts(bench);
  setUpZoom(bench);
  const editor = new Editor(bench);
  setUpKeys(bench, editor);
  setUpStrayPresses(stage.canvas, editor);
  setUpTypingRoom();
  setUpHandles(bench);
  setUpInspector(bench);
  await openFirstScene(bench);
}

start().catch((error: unknown) => {
  showProblem("Cannot start", error);
});
