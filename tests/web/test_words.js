import assert from "node:assert/strict";
import { test } from "node:test";

import { formatSolve, formatTime, formatTps, ordinal } from "../../server/web/state/words.js";

test("times have three decimals, and never round up into the next minute", () => {
  assert.deepEqual([0, 59999.9, 62005].map(formatTime), ["0.000", "59.999", "1:02.005"]);
});

test("a solve in no time has no rate", () => {
  assert.deepEqual([formatTps(1, 0), formatTps(26, 900)], ["0.0", "28.9"]);
  assert.equal(formatSolve(1, 0), "1 move and 0.000 seconds");
});

test("places", () => {
  assert.equal(
    [1, 2, 3, 4, 11, 13, 22, 100].map(ordinal).join(),
    "1st,2nd,3rd,4th,11th,13th,22nd,100th",
  );
});
