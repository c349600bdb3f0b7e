/** The player's hands: pointer and keys set up the shot, and move a ball in hand. */

import type { Vector } from "carom";
import * as Key from "../common/keys.ts";
import { clamp } from "../common/maths.ts";
import type { EightBall } from "./game.ts";
import { bearing, distance } from "./lines.ts";
import { hasBallInHand } from "./rules.ts";
import { MAX_TIP, type Shot } from "./shot.ts";
import { cueBallOf, R } from "./table.ts";

/** In CSS pixels: a press that strays less is a tap. */
const TAP = 6;
/** Radians for each pixel of a drag: a slow one is fine, and a quick one goes far. */
const [FINE, COARSE] = [0.0006, 0.006];
/** In pixels a millisecond: the pace at which a drag is at its coarsest. */
const QUICK = 1;

export interface Hands {
  game: EightBall;
  shot: Shot;
  canPlay: () => boolean;
  toTable: (event: PointerEvent) => Vector;
  shoot: () => void;
}

const canvas = document.querySelector("canvas")!;
const tip = document.querySelector<HTMLElement>("#tip")!;
const power = document.querySelector<HTMLInputElement>("#power")!;

function setTip(shot: Shot, right: number, up: number): void {
  const scale = Math.min(1, MAX_TIP / Math.hypot(right, up));
  Object.assign(shot, { right: scale * right, up: scale * up });
}

function watchTable({ game, shot, canPlay, toTable }: Hands): void {
  /** `hold` is from the pointer to a ball in hand, which a finger then need not cover. */
  let grip: { last: PointerEvent; hold: Vector | null; isTap: boolean } | null = null;
  const pointAt = (point: Vector): void => {
    shot.angle = bearing(cueBallOf(game.world)!, point);
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0 || !canPlay()) return;
    const [point, ball] = [toTable(event), cueBallOf(game.world)!];
    const isFinger = event.pointerType === "touch";
    const isHeld = hasBallInHand(game.state) && distance(point, ball) < (isFinger ? 4 : 2.2) * R;
    const hold = isHeld ? { x: ball.x - point.x, y: ball.y - point.y } : null;
    grip = { last: event, hold, isTap: isFinger && !isHeld };
    if (!isFinger && !isHeld) pointAt(point);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (grip?.last.pointerId !== event.pointerId || !canPlay()) return;
    const { last, hold, isTap } = grip;
    const [from, to] = [toTable(last), toTable(event)];
    const pixels = Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
    if (isTap && pixels < TAP) return;
    grip = { last: event, hold, isTap: false };
    if (hold) return game.place({ x: to.x + hold.x, y: to.y + hold.y });
    if (event.pointerType !== "touch") return pointAt(to);
    const around = Math.sin(bearing(from, to) - bearing(cueBallOf(game.world)!, from));
    const haste = Math.min(1, pixels / Math.max(1, event.timeStamp - last.timeStamp) / QUICK);
    shot.angle += around * pixels * (FINE + (COARSE - FINE) * haste ** 2);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (grip?.isTap && event.isPrimary && canPlay()) pointAt(toTable(event));
  });
  canvas.addEventListener("lostpointercapture", ({ isPrimary }) => isPrimary && (grip = null));
}

function watchPanel({ shot, canPlay, shoot }: Hands): void {
  function moveTip({ clientX, clientY, buttons }: PointerEvent): void {
    if (buttons !== 1 || !canPlay()) return;
    const { x, y, width } = tip.getBoundingClientRect();
    // The whole face stands for the part that a tip can grip, which gives a finger more room.
    const [right, up] = [(clientX - x) / width - 0.5, 0.5 - (clientY - y) / width];
    const scale = Math.hypot(right, up) < 0.06 ? 0 : MAX_TIP / 0.36;
    setTip(shot, scale * right, scale * up);
  }
  tip.addEventListener("pointerdown", (event) => {
    tip.setPointerCapture(event.pointerId);
    moveTip(event);
  });
  tip.addEventListener("pointermove", moveTip);
  power.addEventListener("input", () => (shot.power = power.valueAsNumber / 100));
  // The slider hands the keys back, or Space would not shoot.
  power.addEventListener("pointerup", () => canvas.focus({ preventScroll: true }));
  document.querySelector("#shoot")!.addEventListener("click", shoot);
}

/** Gives a function to call in each frame, with how far the picture is turned. */
export function watchHands(hands: Hands): (dt: number, turn: number) => void {
  const { game, shot, canPlay, shoot } = hands;
  watchTable(hands);
  watchPanel(hands);
  const keys = Key.watchKeys(
    {
      left: ["ArrowLeft"],
      right: ["ArrowRight"],
      up: ["ArrowUp"],
      down: ["ArrowDown"],
      tipLeft: ["KeyA"],
      tipRight: ["KeyD"],
      tipUp: ["KeyW"],
      tipDown: ["KeyS"],
      carry: ["KeyB"],
      fine: ["ShiftLeft", "ShiftRight"],
      fire: Key.FIRE,
    },
    (action, isDown) => action === "fire" && isDown && shoot(),
  );
  return (dt, turn) => {
    if (!canPlay()) return;
    const way = (keys.fine ? 0.04 : 0.8) * dt;
    const [right, up] = [way * (keys.right - keys.left), way * (keys.up - keys.down)];
    const [across, along] = [keys.tipRight - keys.tipLeft, keys.tipUp - keys.tipDown];
    if (across || along) setTip(shot, shot.right + way * across, shot.up + way * along);
    if (!right && !up) return;
    if (keys.carry) {
      const [{ x, y }, cos, sin] = [cueBallOf(game.world)!, Math.cos(turn), Math.sin(turn)];
      return game.place({ x: x + right * cos + up * sin, y: y + up * cos - right * sin });
    }
    shot.angle -= right;
    shot.power = clamp(shot.power + up, 0, 1);
  };
}
