import assert from "node:assert/strict";
import { test } from "node:test";
import { claims, withChecks } from "./claims.mjs";

const check = (code) => new Function("claims", withChecks(code))(claims);

test("true claims pass", () => {
  assert.doesNotThrow(() =>
    check(`const sum = 0.1 + 0.2; // => 0.3
      ({ sum, list: [1, null] }); // => { list: [1, null], ... }
      null.x; // throws: null`),
  );
});

test("false claims fail", () => {
  assert.throws(() => check("1 + 1; // => 2.00001"), /gave 2/);
  assert.throws(() => check("[1, 2]; // => [1]"), /gave \[1,2\]/);
  assert.throws(() => check("({ a: 1 }); // => { a: 2, ... }"), /gave/);
  assert.throws(() => check("1; // throws: anything"), /threw nothing/);
  assert.throws(() => check("null.x; // throws: radius"), /threw TypeError/);
  assert.throws(() => check("1;\n// => 1"), /whole statement/);
});
