import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { cloneBoard, isSolved, moveTile, slideFrom } from "../../server/web/state/board.js";

const vectors = execFileSync(process.env.MOVE_VECTORS, { encoding: "utf8", maxBuffer: 1 << 26 })
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test("each move does what the core does", () => {
  const outcomes = new Set();
  for (const { board, moves } of vectors) {
    for (const [direction, { tile, after }] of Object.entries(moves)) {
      const moved = cloneBoard(board);
      assert.equal(moveTile(moved, direction), tile);
      assert.deepEqual({ ...moved, solved: isSolved(moved) }, after);
      outcomes.add(after.solved ? "won" : `${direction} ${tile ? "moved" : "blocked"}`);
    }
  }
  assert.equal(outcomes.size, 9, "the vectors reach every edge, and a win");
});

test("a click on any cell slides what the core slides", () => {
  for (const { board, slides } of vectors)
    assert.deepEqual(
      board.tiles.map((_, cell) => slideFrom(board, cell).join("")),
      slides,
    );
});
