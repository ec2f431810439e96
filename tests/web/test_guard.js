import assert from "node:assert/strict";
import { test } from "node:test";

import { Guard } from "../../server/web/state/guard.js";

test("the guard outlasts any hammering, and then stays down", () => {
  const guard = new Guard();
  guard.raise(0);
  for (let now = 1000; now <= 5000; now += 200) {
    guard.notePress(now);
    assert.ok(guard.isUp(now));
  }
  guard.notePress(5500);
  assert.ok(!guard.isUp(5500));
});
