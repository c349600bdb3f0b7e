import { asChoice, asFields, asId, wrongType } from "./checks.ts";
import { checked, engine, list } from "./engine.ts";
import type { HitEvent, SensorEvent } from "./types.ts";

/** In the engine's order. */
const eventTypes = ["hit", "enter", "leave"];
const [HIT, , LEAVE] = eventTypes.keys();
const NUMBERS_PER_EVENT = 9;
const EVERY_SHAPE = -1;

interface Subscription {
  order: number;
  type: number;
  id: number;
  /** Gone once unsubscribed. */
  listener?: (event: HitEvent | SensorEvent) => void;
}

/** One world's listeners, and the delivery of its events. */
export class Listeners {
  isDelivering = false;
  readonly #world: number;
  /** The lists are replaced and never changed, so a listener may subscribe and unsubscribe. */
  readonly #byShape = new Map<number, readonly Subscription[]>();
  #subscribed = 0;
  /** Removed shapes that have listeners, which stay for the last `leave`. */
  #retired: number[] = [];
  #hasLostShapes = false;

  constructor(world: number) {
    this.#world = world;
  }

  add(where: string, typeName: unknown, listener: unknown, options: unknown = {}): () => void {
    const type = asChoice(where, "type", typeName, eventTypes);
    if (typeof listener !== "function") throw wrongType(where, "listener", "a function", listener);
    const given = asFields(where, "options", options, { id: "number" });
    const id = given.id === undefined ? EVERY_SHAPE : asId(where, given.id);
    checked(where, engine.watch(this.#world, type, id, 1));
    const subscription = { order: this.#subscribed++, type, id, listener } as Subscription;
    this.#byShape.set(id, [...this.#of(id), subscription]);
    return () => this.#drop(subscription);
  }

  /** Notes that a shape was removed, or with no id that all were. */
  noteRemoval(id?: number): void {
    this.#hasLostShapes = true;
    for (const lost of id === undefined ? this.#byShape.keys() : [id]) {
      if (lost !== EVERY_SHAPE && this.#byShape.has(lost)) this.#retired.push(lost);
    }
  }

  dropAll(): void {
    for (const id of this.#byShape.keys()) this.#dropShape(id);
  }

  /** Runs the listeners on the last step's events, and adds what they throw to `errors`. */
  deliver(where: string, errors: unknown[]): void {
    if (this.#byShape.size === 0) return;
    checked(where, engine.events(this.#world));
    const numbers = list().slice();
    const retired = this.#retired.splice(0);
    this.#hasLostShapes = false;
    this.isDelivering = true;
    for (let at = 0; at < numbers.length && this.#byShape.size > 0; at += NUMBERS_PER_EVENT) {
      this.#deliverOne(numbers, at, errors);
    }
    this.isDelivering = false;
    for (const id of retired) this.#dropShape(id);
  }

  #deliverOne(numbers: Float64Array, at: number, errors: unknown[]): void {
    const [type, time, a, b] = [numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]];
    if (type !== LEAVE && this.#hasLostShapes) {
      if (!engine.has(this.#world, a) || !engine.has(this.#world, b)) return;
    }
    let subscriptions = this.#of(EVERY_SHAPE);
    if (this.#byShape.has(a) || this.#byShape.has(b)) {
      subscriptions = [...subscriptions, ...this.#of(a), ...this.#of(b)].sort(
        (first, second) => first.order - second.order,
      );
    }
    for (const { type: wanted, listener } of subscriptions) {
      if (wanted !== type || !listener) continue;
      const [x, y, nx, ny] = [numbers[at + 4], numbers[at + 5], numbers[at + 6], numbers[at + 7]];
      try {
        listener(
          type === HIT
            ? { time, a, b, x, y, nx, ny, impulse: numbers[at + 8] }
            : { time, sensor: b, circle: a },
        );
      } catch (error) {
        errors.push(error);
      }
    }
  }

  #of(id: number): readonly Subscription[] {
    return this.#byShape.get(id) ?? [];
  }

  #dropShape(id: number): void {
    for (const subscription of this.#of(id)) this.#drop(subscription);
  }

  #drop(subscription: Subscription): void {
    if (!subscription.listener) return;
    subscription.listener = undefined;
    const { type, id } = subscription;
    engine.watch(this.#world, type, id, 0);
    const rest = this.#of(id).filter((other) => other !== subscription);
    if (rest.length > 0) this.#byShape.set(id, rest);
    else this.#byShape.delete(id);
  }
}
