import assert from "node:assert/strict";
import { test } from "node:test";

import { cloneBoard, isSolved, moveTile, OPPOSITE } from "../../server/web/state/board.js";
import { Game } from "../../server/web/state/game.js";

function stateOf(tiles, fields) {
  const side = Math.sqrt(tiles.length);
  return {
    rows: side,
    cols: side,
    tiles,
    seed: null,
    seq: 1,
    start_seq: 1,
    moves: 0,
    elapsed_ms: 0,
    solved: false,
    ...fields,
  };
}

test("the clock runs from the first move to the win, where moves stop", () => {
  const game = new Game(stateOf([0, 1, 3, 2]), 0);
  assert.equal(game.play(["R"], 100), false);
  assert.equal(game.shownMs(500), 0);
  game.play(["L"], 1000);
  game.play(["U", "D"], 1250);
  assert.deepEqual([game.solved, game.moves, game.shownMs(9999)], [true, 2, 250]);
  const batch = { type: "move", path: "LU", seq: 1, start_seq: 1, brief: true };
  assert.deepEqual(game.takeBatch(), { ...batch, gaps_ms: [1000, 250] });
  assert.equal(game.takeBatch(), null);
});

test("a race's clock runs from GO", () => {
  assert.equal(new Game(stateOf([0, 1, 3, 2], { race: true }), 100).shownMs(400), 300);
});

test("moves meant for one board are never replayed on another", () => {
  const game = new Game(stateOf([3, 1, 2, 0]), 0);
  game.play(["D"], 0);
  game.takeBatch();
  game.play(["R"], 0);
  assert.equal(game.reconcile(stateOf([0, 1, 3, 2], { seq: 2, race: true })), false);
});

test("whatever a drop swallows, the server gets each move and undo once", () => {
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const server = stateOf([8, 6, 7, 2, 5, 4, 3, 0, 1]);
  const made = [];
  let game = new Game(server, 0);
  let requests = [];
  let acks = [];
  const send = () => requests.push(...[game.takeBatch()].filter(Boolean));
  const serve = () => {
    const request = requests.shift();
    if (!request) return;
    assert.equal(request.seq, server.seq);
    if (request.type === "undo") assert.ok(moveTile(server, OPPOSITE[made.pop()]));
    for (const step of request.path ?? "") assert.ok(moveTile(server, step) && made.push(step));
    Object.assign(server, { moves: made.length, solved: isSolved(server) });
    acks.push(++server.seq);
  };
  const drop = () => {
    [requests, acks] = [[], []];
    assert.ok(game.reconcile(server));
  };
  const move = () => game.play(["UDLR"[below(4)]], 0);
  const hear = () => acks.length && game.confirm(acks.shift());
  const undo = () => below(3) || game.undo();
  const reload = () => {
    if (below(20)) return;
    game = Game.fromCopy(JSON.parse(JSON.stringify(game.toCopy(0))), 0);
    drop();
  };
  const events = [move, move, move, undo, send, send, serve, serve, hear, drop, reload];
  for (let step = 0; step < 20000; step++) events[below(events.length)]();

  drop();
  while (game.isAheadOfServer) for (const event of [send, serve, hear]) event();
  assert.ok(game.moves > 1000);
  assert.deepEqual([cloneBoard(server), server.moves], [game.board, game.moves]);
});
