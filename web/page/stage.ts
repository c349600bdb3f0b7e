/** The live world and its view. Every other part of the page reaches them through here. */

import { createWorld, type SavedScene, type SolverName, type World } from "carom";
import { type Bounds, boundsFor, type Frame, mount, tutorialBounds, type View } from "carom/canvas";
import type { ViewOptions } from "carom/canvas";
import { checkSize, checkSuitsTutorial, checkWorkload, MAX_COLLISIONS_PER_STEP } from "./limits.ts";
import { showProblem } from "./notice.ts";
import type { Behaviour, Exhibit } from "./scenes/exhibit.ts";
import { exhibits } from "./scenes/index.ts";

type Painter = (context: CanvasRenderingContext2D, frame: Frame) => void;

/** A scene, as it runs. */
interface Run {
  exhibit: Exhibit;
  world: World;
  view: View;
  bounds: Bounds;
  behaviour: Behaviour;
  /** The scene's own `maxCollisionsPerStep`, which the page may have lowered. */
  ownCollisionLimit: number;
}

/** Sends "open" when another world takes the stage. */
export class Stage extends EventTarget {
  /** The number of circles in the scene that has a slider for it. */
  count = 10_000;
  /** Each is called after every frame is drawn. */
  readonly painters: Painter[] = [];
  #run: Run | undefined;
  #lastRequest = 0;
  #isPointerFree = true;
  /** The visitor's choices, which outlast a scene. */
  readonly #choices: ViewOptions = {};
  #wantsPause = matchMedia("(prefers-reduced-motion: reduce)").matches;

  constructor(readonly canvas: HTMLCanvasElement) {
    super();
  }

  get run(): Readonly<Run> {
    if (!this.#run) throw new Error("no scene is open");
    return this.#run;
  }

  /** Replaces the running scene. If this throws, that scene goes on as it was. */
  async open(exhibit: Exhibit): Promise<void> {
    const request = ++this.#lastRequest;
    const scene = exhibit.scene(this.count);
    checkSize(scene);
    const world = await createWorld(scene);
    try {
      const isBrought = !exhibits.includes(exhibit);
      const bounds = isBrought ? boundsFor(world) : tutorialBounds;
      if (isBrought) checkWorkload(world, bounds);
      if (request === this.#lastRequest) this.#start(exhibit, world, bounds);
    } finally {
      if (this.#run?.world !== world) world.dispose();
    }
  }

  /** Opens the scene afresh, but with the solver that the visitor chose, so that they can compare. */
  async reset(solver: SolverName): Promise<void> {
    await this.open(this.run.exhibit);
    this.chooseSolver(solver);
  }

  chooseSolver(solver: SolverName): void {
    const { world } = this.run;
    if (solver === "tutorial") checkSuitsTutorial(world);
    world.configure({ solver });
  }

  setPaused(isPaused: boolean): void {
    this.#wantsPause = isPaused;
    if (isPaused) this.run.view.pause();
    else this.run.view.play();
  }

  choose(options: ViewOptions): void {
    Object.assign(this.#choices, options);
    if (this.#run) Object.assign(this.#run.view.options, options);
  }

  /** The pointer is free to grab shapes and to lead the scene, unless a tool has taken it. */
  setPointerFree(isFree: boolean): void {
    this.#isPointerFree = isFree;
    if (!this.#run) return;
    const leadsScene = this.#run.behaviour.follow !== undefined;
    this.#run.view.options.interactive = isFree && !leadsScene;
    this.canvas.style.touchAction = isFree && !leadsScene ? "" : "pinch-zoom";
  }

  /** The world as it is now, less the page's own limit. */
  snapshot(): SavedScene {
    const scene = this.run.world.toJSON();
    if (scene.maxCollisionsPerStep !== MAX_COLLISIONS_PER_STEP) return scene;
    return { ...scene, maxCollisionsPerStep: this.run.ownCollisionLimit };
  }

  #start(exhibit: Exhibit, world: World, bounds: Bounds): void {
    const ownCollisionLimit = world.settings.maxCollisionsPerStep;
    world.configure({ maxCollisionsPerStep: Math.min(ownCollisionLimit, MAX_COLLISIONS_PER_STEP) });
    const behaviour = exhibit.start?.(world) ?? {};
    const follow = (): void => behaviour.follow?.(this.#isPointerFree ? view.pointer : null);

    this.#run?.view.destroy();
    this.#run?.world.dispose();
    const view = mount(this.canvas, world, {
      ...this.#choices,
      bounds,
      axes: exhibit.axes,
      beforeStep(dt) {
        follow();
        behaviour.beforeStep?.(dt);
      },
      afterDraw: (context, frame) => {
        if (view.paused) follow();
        for (const paint of [behaviour.afterDraw, ...this.painters]) {
          context.save();
          paint?.(context, frame);
          context.restore();
        }
      },
      onError(error) {
        showProblem("Paused", error);
      },
    });
    this.#run = { exhibit, world, view, bounds, behaviour, ownCollisionLimit };
    this.setPaused(this.#wantsPause);
    this.setPointerFree(this.#isPointerFree);
    Object.assign(globalThis, { world, view });
    this.dispatchEvent(new Event("open"));
  }
}
