// What a JavaScript snippet may assume, as globals that its own declarations hide.

import { createWorld } from "carom";
import { draw, mount, tutorialScene as scene } from "carom/canvas";
import { parseScene } from "carom/scene";
import { claims } from "./claims.mjs";

const world = await createWorld(scene);
const ball = world.circles()[0].id;
const canvas = globalThis.document?.querySelector("canvas");
const context = canvas?.getContext("2d");
const library = { createWorld, draw, mount, parseScene };
Object.assign(globalThis, library, { scene, world, ball, canvas, context, claims });
