/** The world's settings. The controls show what the world says, whoever changed it. */

import type { Settings, SolverName } from "carom";
import { byId, radios, setText } from "./dom.ts";
import { Entry, showNumber } from "./entry.ts";
import { spanOf } from "./geometry.ts";
import { tutorialBounds } from "./library.ts";
import { checkSuitsTutorial } from "./limits.ts";
import { attempt } from "./notice.ts";
import { setUpPairForce } from "./pair-force-settings.ts";
import { readNumber } from "./read-number.ts";
import { Slider } from "./slider.ts";
import { setUpTable } from "./table-settings.ts";
import type { Workbench } from "./workbench.ts";

const SOLVER_NOTES: Record<SolverName, string> = {
  auto: "Each impact comes at its true time. Piles overlap a little, and rest sooner.",
  exact: "Each impact comes at its true time. It works harder to leave less overlap in piles.",
  tutorial: "It looks for overlaps only once a frame.",
};

/** A number that can be typed into `#NAME-value`, and slid by `#NAME` if there is such a slider. */
interface Dial {
  read: (settings: Settings) => number;
  /** With no value, it goes back to its default. */
  change: (value: number | undefined, settings: Settings) => Partial<Settings>;
  /** Its slider is marked for the usual stage, and scales with the view. */
  hasLength?: boolean;
}

function plain(
  name: "restitution" | "friction" | "damping" | "stopSpeed" | "rollingResistance",
): Dial {
  return { read: (settings) => settings[name], change: (value) => ({ [name]: value }) };
}

const DIALS: Record<string, Dial> = {
  gravity: {
    read: ({ gravity }) => 0 - gravity.y,
    change: (value = 0, { gravity }) => ({ gravity: { x: gravity.x, y: 0 - value } }),
    hasLength: true,
  },
  sideways: {
    read: ({ gravity }) => gravity.x,
    change: (x = 0, { gravity }) => ({ gravity: { x, y: gravity.y } }),
  },
  restitution: plain("restitution"),
  friction: plain("friction"),
  damping: plain("damping"),
  stopSpeed: { ...plain("stopSpeed"), hasLength: true },
  rollingResistance: plain("rollingResistance"),
};

function setUpDial(bench: Workbench, name: string, { read, change, hasLength }: Dial): void {
  const { stage } = bench;
  const configure = (value: number | undefined, series?: unknown): void => {
    bench.edit((world) => world.configure(change(value, world.settings)), {
      isSetting: true,
      series,
    });
  };
  const entry = new Entry(byId(`${name}-value`, HTMLInputElement), {
    read: () => showNumber(read(stage.run.world.settings)),
    write: (text) => configure(readNumber(text)),
  });
  stage.on("refresh", () => entry.refresh(true));
  stage.on("start", () => entry.revert());

  const input = document.getElementById(name);
  if (!(input instanceof HTMLInputElement)) return;
  const slide = (apply: () => void): void => {
    void attempt("Cannot change that", apply);
    entry.revert();
  };
  // While it slides only the live world follows; letting go makes the edit.
  const slider = new Slider(input, {
    preview: (value) =>
      slide(() => stage.run.world.configure(change(value, stage.run.world.settings))),
    write(value) {
      slide(() => configure(value, input));
      stage.tell("refresh");
    },
  });
  stage.on("refresh", () => {
    const unit = hasLength ? stage.sight.span / spanOf(tutorialBounds) : undefined;
    slider.show(read(stage.run.world.settings), unit);
  });
}

function setUpSolver(bench: Workbench): void {
  const { stage } = bench;
  for (const input of radios("solver")) {
    const solver = input.value as SolverName;
    input.addEventListener("change", () => {
      void attempt(`Cannot use “${solver}” for this scene`, () => {
        if (solver === "tutorial") checkSuitsTutorial(stage.run.world);
        bench.edit((world) => world.configure({ solver }), { isSetting: true });
      });
      stage.tell("refresh");
    });
  }
  stage.on("refresh", () => {
    const { world } = stage.run;
    for (const input of radios("solver")) input.checked = input.value === world.settings.solver;
    setText("solver-note", SOLVER_NOTES[world.settings.solver]);
  });
}

export function setUpSettings(bench: Workbench): void {
  for (const [name, dial] of Object.entries(DIALS)) setUpDial(bench, name, dial);
  setUpTable(bench);
  setUpPairForce(bench);
  setUpSolver(bench);
}
