import assert from "node:assert/strict";

/** For closed forms that the engine follows to rounding. */
export function assertNear(actual, expected, tolerance = 1e-9) {
  for (const [field, known] of Object.entries(expected)) {
    const message = `${field} is ${actual[field]}, not ${known}`;
    assert.ok(Math.abs(actual[field] - known) <= tolerance, message);
  }
}

/** A list that fills with a world's events of one type. */
export function record(world, type, options) {
  const events = [];
  world.on(type, (event) => events.push(event), options);
  return events;
}
