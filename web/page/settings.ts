/** The world's settings. The controls show what the world says, whoever changed it. */

import type { Settings, SolverName } from "carom";
import { tutorialBounds } from "carom/canvas";
import { byId, formatQuantity, radios, setText } from "./dom.ts";
import { attempt } from "./notice.ts";
import type { Stage } from "./stage.ts";

const SLIDERS = ["gravity", "restitution", "friction", "damping", "stopSpeed"] as const;
type Slider = (typeof SLIDERS)[number];

const SOLVER_NOTES: Record<Exclude<SolverName, "auto">, string> = {
  exact: "“exact” jumps from hit to hit.",
  contact: "“contact” lets piles come to rest.",
  tutorial: "“tutorial” looks only once a frame.",
};

/** Sliders that involve a length are marked for the usual stage, and scale with the view. */
function unitOf(stage: Stage, name: Slider): number {
  const hasLength = name === "gravity" || name === "stopSpeed";
  const { x1, x2 } = stage.run.bounds;
  return hasLength ? (x2 - x1) / (tutorialBounds.x2 - tutorialBounds.x1) : 1;
}

function showSettings(stage: Stage): void {
  const { world } = stage.run;
  const { settings } = world;
  for (const input of radios("solver")) input.checked = input.value === settings.solver;
  setText("solver-note", SOLVER_NOTES[world.stats().solver]);
  for (const name of SLIDERS) {
    const value = name === "gravity" ? -settings.gravity.y : settings[name];
    const sideways = name === "gravity" ? settings.gravity.x : 0;
    const text = formatQuantity(value) + (sideways ? ` ↓ ${formatQuantity(sideways)} →` : "");
    const slider = byId(name, HTMLInputElement);
    slider.valueAsNumber = value / unitOf(stage, name);
    slider.ariaValueText = text;
    setText(`${name}-value`, text);
  }
}

function changeFor(stage: Stage, name: Slider, value: number): Partial<Settings> {
  if (name !== "gravity") return { [name]: value };
  return { gravity: { x: stage.run.world.settings.gravity.x, y: 0 - value } };
}

/** Gives the function that brings the controls up to date. */
export function setUpSettings(stage: Stage): () => void {
  const refresh = (): void => {
    showSettings(stage);
  };
  const change = (what: string, action: () => void): void => {
    void attempt(what, () => {
      try {
        action();
      } finally {
        refresh();
      }
    });
  };
  for (const input of radios("solver")) {
    input.addEventListener("change", () => {
      change(`Cannot use “${input.value}” for this scene`, () => {
        stage.chooseSolver(input.value as SolverName);
      });
    });
  }
  for (const name of SLIDERS) {
    const slider = byId(name, HTMLInputElement);
    slider.addEventListener("input", () => {
      const value = slider.valueAsNumber * unitOf(stage, name);
      change("Cannot change that", () => {
        stage.run.world.configure(changeFor(stage, name, value));
      });
    });
  }
  return refresh;
}
