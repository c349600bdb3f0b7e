/** The list of scenes, the caption, and the parts of the page that belong to one scene. */

import { byId, element, formatCount, onClick, radios, setText } from "./dom.ts";
import { Entry } from "./entry.ts";
import { keptProject } from "./keeping.ts";
import { attempt, showNews } from "./notice.ts";
import { builtIn, type Project } from "./project.ts";
import { blank } from "./scenes/first-steps.ts";
import { exhibits } from "./scenes/index.ts";
import { discard, listKept } from "./shelf.ts";
import type { Workbench } from "./workbench.ts";

/** The stops of the stress test's slider. */
const COUNTS = [1000, 2000, 5000, 10_000, 20_000, 30_000, 50_000, 75_000, 100_000];

function open(bench: Workbench, title: string, project: () => Project): void {
  void attempt(`Cannot open “${title}”`, () => bench.open(project()));
}

function entry(bench: Workbench, value: string, title: string, project: () => Project): Element {
  const input = element("input", { type: "radio", name: "scene", value });
  // Unlike "change", this also fires for the scene that is open, and for the arrow keys too.
  input.addEventListener("click", () => open(bench, title, project));
  return element("label", {}, input, element("span", {}, title));
}

function setUpCount(bench: Workbench): void {
  const slider = byId("count", HTMLInputElement);
  const showCount = (): void => {
    slider.ariaValueText = formatCount(COUNTS[slider.valueAsNumber]);
    setText("count-value", slider.ariaValueText);
  };
  slider.max = String(COUNTS.length - 1);
  slider.valueAsNumber = COUNTS.indexOf(bench.count);
  showCount();
  slider.addEventListener("input", showCount);
  slider.addEventListener("change", () => {
    const { exhibit } = bench.stage.run.project;
    bench.count = COUNTS[slider.valueAsNumber];
    open(bench, exhibit.title, () => builtIn(exhibit));
  });
}

/** Gives the function that brings the list up to date. */
function setUpOwnScenes(bench: Workbench): () => void {
  let listed = "";
  return () => {
    const kept = listKept();
    if (JSON.stringify(kept) === listed) return;
    listed = JSON.stringify(kept);
    const entries = kept.map(({ key, title }) => entry(bench, key, title, () => keptProject(key)));
    byId("own-scenes", HTMLElement).replaceChildren(...entries);
  };
}

function showScene({ exhibit, key, title }: Project): void {
  const list = byId("scenes", HTMLElement);
  for (const input of radios("scene")) {
    input.checked = input.value === (key ?? exhibit.slug);
    // On a phone the list is a strip that scrolls sideways.
    const label = input.checked && input.parentElement;
    if (!label) continue;
    const spare = list.clientWidth - label.offsetWidth;
    list.scrollLeft = label.offsetLeft < spare ? 0 : label.offsetLeft - spare / 2;
  }
  for (const { panel } of exhibits) {
    if (panel) byId(panel, HTMLElement).hidden = panel !== exhibit.panel;
  }
  setText("title", title);
  // A script still runs in an edited scene, and the caption is what tells of it.
  setText("caption", key === undefined || exhibit.start ? exhibit.caption : "");
  for (const id of ["own", "discard"]) byId(id, HTMLElement).hidden = key === undefined;
}

async function discardOpenScene(bench: Workbench): Promise<void> {
  const { project } = bench.stage.run;
  project.isChanged = true;
  await bench.open(builtIn(exhibits[0]));
  if (project.key !== undefined) discard(project.key);
  showNews(`“${project.title}” is discarded. Undo brings it back.`);
}

export function setUpSceneList(bench: Workbench): void {
  const { stage } = bench;
  byId("scenes", HTMLElement).append(
    ...exhibits.map((exhibit) => entry(bench, exhibit.slug, exhibit.title, () => builtIn(exhibit))),
  );
  setUpCount(bench);
  const listOwnScenes = setUpOwnScenes(bench);
  const name = new Entry(byId("name", HTMLInputElement), {
    read: () => stage.run.project.title,
    write(text) {
      stage.run.project.title = text.trim() || stage.run.project.title;
      bench.keep();
    },
  });
  const refresh = (): void => {
    listOwnScenes();
    showScene(stage.run.project);
    name.refresh(true);
  };
  stage.on("scene", refresh);
  stage.on("keep", refresh);
  stage.on("refresh", () => (byId("pictures", HTMLElement).hidden = !stage.lacksPictures));
  addEventListener("storage", refresh);
  onClick("new-scene", () => open(bench, blank.title, () => builtIn(blank)));
  onClick("discard", () => {
    void attempt("Cannot discard it", () => discardOpenScene(bench)).then(refresh);
  });
}
