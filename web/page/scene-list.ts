/** The list of scenes, the caption, and the parts of the page that belong to one scene. */

import { byId, formatCount, radios, setText } from "./dom.ts";
import { attempt } from "./notice.ts";
import type { Exhibit } from "./scenes/exhibit.ts";
import { exhibits } from "./scenes/index.ts";
import type { Stage } from "./stage.ts";

/** The stops of the stress test's slider. */
const COUNTS = [1000, 2000, 5000, 10_000, 20_000, 30_000, 50_000, 75_000, 100_000];

function open(stage: Stage, exhibit: Exhibit): void {
  void attempt(`Cannot open “${exhibit.title}”`, async () => {
    await stage.open(exhibit);
    history.replaceState(null, "", `#${exhibit.slug}`);
  });
}

function addEntry(stage: Stage, exhibit: Exhibit): void {
  const [label, input, title] = [
    document.createElement("label"),
    document.createElement("input"),
    document.createElement("span"),
  ];
  Object.assign(input, { type: "radio", name: "scene", value: exhibit.slug });
  // Unlike "change", this also fires for the scene that is open, and for the arrow keys too.
  input.addEventListener("click", () => {
    open(stage, exhibit);
  });
  title.textContent = exhibit.title;
  label.append(input, title);
  byId("scenes", HTMLElement).append(label);
}

function setUpCount(stage: Stage): void {
  const slider = byId("count", HTMLInputElement);
  const showCount = (): void => {
    slider.ariaValueText = formatCount(COUNTS[slider.valueAsNumber]);
    setText("count-value", slider.ariaValueText);
  };
  slider.max = String(COUNTS.length - 1);
  slider.valueAsNumber = COUNTS.indexOf(stage.count);
  showCount();
  slider.addEventListener("input", showCount);
  slider.addEventListener("change", () => {
    stage.count = COUNTS[slider.valueAsNumber];
    open(stage, stage.run.exhibit);
  });
}

function showScene(stage: Stage): void {
  const { exhibit } = stage.run;
  const list = byId("scenes", HTMLElement);
  for (const input of radios("scene")) {
    input.checked = input.value === exhibit.slug;
    // On a phone the list is a strip that scrolls sideways.
    const label = input.checked && input.parentElement;
    if (label) list.scrollLeft = label.offsetLeft - (list.clientWidth - label.offsetWidth) / 2;
  }
  for (const { panel } of exhibits) {
    if (panel) byId(panel, HTMLElement).hidden = panel !== exhibit.panel;
  }
  setText("title", exhibit.title);
  setText("caption", exhibit.caption);
}

export function setUpSceneList(stage: Stage): void {
  for (const exhibit of exhibits) addEntry(stage, exhibit);
  setUpCount(stage);
  stage.addEventListener("open", () => {
    showScene(stage);
  });
}
