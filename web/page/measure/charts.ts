/** The page's two charts: what they plot, over what time, and their larger view. */

import { byId, chosen, element, onClick, setText } from "../dom.ts";
import { nameOf } from "../edit/items.ts";
import { roundUp } from "../geometry.ts";
import type { Stage } from "../stage.ts";
import { Chart, type Period } from "./chart.ts";
import { circleQuantities, worldQuantities } from "./quantities.ts";
import type { Recorder, Sample } from "./recorder.ts";

/** The time axis of a run that has just begun. */
const LEAST_SECONDS = 1;

/** At most so many seconds. `scroll` is 0 for the earliest that are kept, and 1 for the latest. */
function periodOf(samples: readonly Sample[], seconds: number, scroll: number): Period {
  const [first, last] = [samples[0].time, samples[samples.length - 1].time];
  const spare = last - first - seconds;
  if (spare > 0) return { from: first + scroll * spare, to: last - (1 - scroll) * spare };
  const length = Math.max(LEAST_SECONDS, last - first);
  return { from: first, to: first + Math.min(seconds, Math.max(length, roundUp(length))) };
}

/** The chart itself moves into the dialog with its choices, and so keeps its marks. */
function setUpLargerView(stage: Stage, name: string, title: () => string): void {
  const [dialog, group] = [
    byId("plot-dialog", HTMLDialogElement),
    byId(`${name}-plots`, HTMLElement),
  ];
  const button = group.querySelector<HTMLElement>(".larger")!;
  button.addEventListener("click", () => {
    const standIn = element("div");
    standIn.style.height = `${group.offsetHeight}px`;
    group.replaceWith(standIn);
    byId("plot-place", HTMLElement).append(group);
    setText("plot-title", title());
    dialog.showModal();
    // A view that is off the screen takes no steps, so the canvas goes behind the dialog.
    const top = scrollY;
    if (stage.canvas.getBoundingClientRect().bottom <= 0) scrollTo({ top: 0 });
    stage.tell("refresh");
    const putBack = (): void => {
      standIn.replaceWith(group);
      scrollTo({ top });
      byId("plot-scroll", HTMLInputElement).valueAsNumber = 1;
      button.focus({ preventScroll: true });
      stage.tell("refresh");
    };
    dialog.addEventListener("close", putBack, { once: true });
  });
}

export function setUpCharts(stage: Stage, { samples }: Recorder): void {
  const [seconds, scroll] = [
    byId("plot-seconds", HTMLSelectElement),
    byId("plot-scroll", HTMLInputElement),
  ];
  const refresh = (): void => stage.tell("refresh");
  const hold = (): void => {
    if (stage.run.view.paused) return;
    stage.run.view.pause();
    refresh();
  };
  const [ofWorld, ofCircle] = ["world", "circle"].map((name) => {
    const chart = new Chart(byId(`${name}-chart`, HTMLElement), hold);
    byId(`${name}-plot`, HTMLElement).addEventListener("change", refresh);
    stage.on("start", () => chart.clearMarks());
    return chart;
  });
  setUpLargerView(stage, "world", () => "The whole scene");
  setUpLargerView(stage, "circle", () => (stage.selected ? nameOf(stage.selected) : ""));
  onClick("plot-play", () => byId("play", HTMLElement).click());
  onClick("plot-reset", () => byId("reset", HTMLElement).click());
  onClick("plot-close", () => byId("plot-dialog", HTMLDialogElement).close());
  seconds.addEventListener("change", refresh);
  scroll.addEventListener("input", () => {
    hold();
    refresh();
  });

  stage.on("refresh", () => {
    const { selected, run } = stage;
    if (!run.view.paused) scroll.valueAsNumber = 1;
    const period = periodOf(samples, Number(seconds.value), scroll.valueAsNumber);
    scroll.disabled = period.from <= samples[0].time && period.to >= stage.time;
    setText("plot-play", run.view.paused ? "Play" : "Pause");
    ofWorld.draw(samples, worldQuantities(chosen("world-plot")), period);
    byId("circle-plots", HTMLElement).hidden = selected?.kind !== "circle";
    if (selected?.kind !== "circle") return;
    ofCircle.draw(samples, circleQuantities(selected, chosen("circle-plot")), period);
  });
}
