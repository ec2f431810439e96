import assert from "node:assert/strict";
import { test } from "node:test";

import { boardAddress, dealOf, replayOf, roomAddress, roomOf } from "../../server/web/state/address.js";

test("any seed survives the address bar", () => {
  for (const seed of ["pizza", "007", "it's a+b &c=#?%", "größe 🧩"]) {
    const deal = { rows: 3, cols: 5, seed, shuffle: 9 };
    const address = boardAddress(deal);
    const { pathname, search } = new URL(address, "http://localhost");
    assert.equal(pathname + search, address);
    assert.deepEqual(dealOf(address), deal);
  }
});

test("a layout is its own address until it is moved", () => {
  const state = { rows: 2, cols: 3, tiles: [1, 2, 3, 4, 0, 5], seed: null, moves: 0 };
  assert.deepEqual(dealOf(boardAddress(state)), { layout: "1,2,3/4,0,5" });
  assert.equal(boardAddress({ ...state, moves: 1 }), null);
});

test("a race's board has no address, even once its seed is out", () => {
  const state = { rows: 2, cols: 2, tiles: [1, 2, 0, 3], moves: 0, race: true };
  for (const seed of [null, "pizza"]) assert.equal(boardAddress({ ...state, seed }), null);
});

test("strange fields are dropped, and bad values are left for the server to name", () => {
  assert.deepEqual(dealOf("/?ROWS=3&cols=wide&seed=&type=quit"), { rows: 3, cols: "wide" });
});

test("the daily puzzle and replays have addresses", () => {
  const address = boardAddress({ rows: 3, cols: 5, seed: null, daily: "2027-01-31", moves: 4 });
  assert.equal(address, "/?daily&rows=3&cols=5");
  assert.deepEqual(dealOf(address), { daily: true, rows: 3, cols: 5 });
  assert.deepEqual(["/?REPLAY=ab12%20", "/?replay=", "/"].map(replayOf), ["ab12", null, null]);
});

test("a room is read from the path", () => {
  assert.equal(roomOf(roomAddress("a/b ?é")), "a/b ?é");
  assert.deepEqual(["/r/x/?from=chat", "/r/100%", "/r/", "/"].map(roomOf), [
    "x",
    "100%",
    null,
    null,
  ]);
});
