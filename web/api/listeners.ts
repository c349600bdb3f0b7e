import type * as Inner from "#engine";
import { asChoice, asFields, asId, wrongType } from "./checks.ts";
import { attempt, engine } from "./engine.ts";
import { form } from "./fields.ts";
import type { Events } from "./types.ts";

const eventTypes: readonly (keyof Events)[] = ["hit", "enter", "leave", "blocked", "part", "break"];
const optionsForm = form({ id: "number" });
const NUMBERS_PER_EVENT = 10;
const EVERY_SHAPE = 0;

type AnyEvent = Events[keyof Events];

interface Subscription {
  order: number;
  type: Inner.EventType;
  id: number;
  /** Gone once unsubscribed. */
  listener?: (event: AnyEvent) => void;
}

/** From a row of what `events` in web/bindings/world.cpp gives. */
function eventAt(type: Inner.EventType, numbers: Float64Array, at: number): AnyEvent {
  const [time, a, b] = [numbers[at + 1], numbers[at + 2], numbers[at + 3]];
  if (type === engine.EventType.blocked) return { time, shape: b, circle: a };
  if (type === engine.EventType.part) return { time, a, b };
  if (type === engine.EventType.break)
    return { time, link: numbers[at + 9], a, ...(b > 0 && { b }) };
  if (type !== engine.EventType.hit) return { time, sensor: b, circle: a };
  const [x, y, nx, ny] = [numbers[at + 4], numbers[at + 5], numbers[at + 6], numbers[at + 7]];
  return { time, a, b, x, y, nx, ny, impulse: numbers[at + 8] };
}

/** One world's listeners, and the delivery of its events. */
export class Listeners {
  isDelivering = false;
  /** Once there are snapshots, a removed shape may come back, so its listeners stay. */
  mayRollBack = false;
  readonly #world: Inner.World;
  /** The lists are replaced and never changed, so a listener may subscribe and unsubscribe. */
  readonly #byShape = new Map<number, readonly Subscription[]>();
  #subscribed = 0;
  /** Removed shapes that have listeners, which stay for the last `leave`. */
  #retired: number[] = [];
  #hasLostShapes = false;
  /** The pairs whose hits were dropped, and whose parts must be too, in this step or the next. */
  readonly #unheard = new Set<string>();
  /** Whether the events being delivered are of a past that has been undone. */
  #isUndone = false;

  constructor(world: Inner.World) {
    this.#world = world;
  }

  add(where: string, typeName: unknown, listener: unknown, options: unknown = {}): () => void {
    const type = engine.EventType[asChoice(where, "type", typeName, eventTypes)];
    if (typeof listener !== "function") throw wrongType(where, "listener", "a function", listener);
    const given = asFields(where, "options", options, optionsForm);
    const id = given.id === undefined ? EVERY_SHAPE : asId(where, given.id);
    attempt(where, () => this.#world.watch(type, id || undefined));
    const subscription = { order: this.#subscribed++, type, id, listener } as Subscription;
    this.#byShape.set(id, [...this.#of(id), subscription]);
    return () => this.#drop(subscription);
  }

  /** Notes that a shape was removed, or with no id that all were. */
  noteRemoval(id?: number): void {
    this.#hasLostShapes = true;
    if (this.mayRollBack) return;
    for (const lost of id === undefined ? this.#byShape.keys() : [id]) {
      if (lost !== EVERY_SHAPE && this.#byShape.has(lost)) this.#retired.push(lost);
    }
  }

  noteRestoring(): void {
    this.mayRollBack = this.#isUndone = true;
    this.#retired = [];
  }

  dropAll(): void {
    for (const id of this.#byShape.keys()) this.#dropShape(id);
  }

  /** Runs the listeners on the last step's events, and adds what they throw to `errors`. */
  deliver(where: string, errors: unknown[]): void {
    if (this.#byShape.size === 0) return;
    const numbers = attempt(where, () => this.#world.events());
    const retired = this.#retired.splice(0);
    const wereUnheard = [...this.#unheard];
    this.#hasLostShapes = wereUnheard.length > 0;
    this.#isUndone = false;
    this.isDelivering = true;
    for (let at = 0; at < numbers.length && this.#byShape.size > 0; at += NUMBERS_PER_EVENT) {
      if (!this.#isUndone) this.#deliverOne(numbers, at, errors);
    }
    this.isDelivering = false;
    for (const pair of wereUnheard) this.#unheard.delete(pair);
    for (const id of retired) if (!this.#isUndone) this.#dropShape(id);
  }

  #deliverOne(numbers: Float64Array, at: number, errors: unknown[]): void {
    const [code, a, b, link] = [numbers[at], numbers[at + 2], numbers[at + 3], numbers[at + 9]];
    if (this.#hasLostShapes && this.#isDropped(code, a, b)) return;
    let subscriptions = this.#of(EVERY_SHAPE);
    if (this.#byShape.has(a) || this.#byShape.has(b) || link > 0) {
      const named = [a, b, link].flatMap((id) => (id > 0 ? this.#of(id) : []));
      subscriptions = [...subscriptions, ...named].sort(
        (first, second) => first.order - second.order,
      );
    }
    for (const { type, listener } of subscriptions) {
      if (type.value !== code || !listener) continue;
      try {
        listener(eventAt(type, numbers, at));
      } catch (error) {
        errors.push(error);
      }
    }
  }

  /** Whether it names a shape that a listener has removed. What ends something is still due. */
  #isDropped(code: number, a: number, b: number): boolean {
    const { leave, hit, part, break: broken } = engine.EventType;
    if (code === part.value) return this.#unheard.delete(`${a} ${b}`);
    if (code === leave.value || code === broken.value) return false;
    if (this.#world.has(a) && this.#world.has(b)) return false;
    if (code === hit.value) this.#unheard.add(`${a} ${b}`);
    return true;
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
    attempt("on", () => this.#world.unwatch(type, id || undefined));
    const rest = this.#of(id).filter((other) => other !== subscription);
    if (rest.length > 0) this.#byShape.set(id, rest);
    else this.#byShape.delete(id);
  }
}
