// A game in progress outlasts a cut, a crash, a reload and a closed tab.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { restartBoard } from "../../server/web/state/actions.js";
import { Game } from "../../server/web/state/game.js";
import { restoreRequest } from "../../server/web/state/restore.js";
import { TabStore } from "../../server/web/state/tab_store.js";
import { clearStorage, HELLO, openTab, REFUSAL, state, Tab, TILES } from "./tab.js";

const ADDRESS = "/?rows=3&cols=3&seed=pizza";
const AFTER_L = [1, 2, 3, 4, 5, 0, 7, 8, 6];
const SOLVED = state({ tiles: [1, 2, 3, 4, 5, 6, 7, 8, 0], moves: 2, solved: true });

const storeAt = (date) => new TabStore({ now: () => 0, date: () => date });

function save({ session }, isClosed) {
  const store = storeAt(0);
  store.saveMemory(session.memory);
  store.saveGame(session, isClosed);
}

beforeEach(() => ["localStorage", "sessionStorage"].forEach(clearStorage));

test("an undo shows at once offline, and is sent in its turn", async () => {
  const tab = await openTab();
  tab.socket.onclose();
  tab.session.play(["D"]);
  tab.session.undo();
  tab.session.play(["L"]);
  assert.deepEqual([tab.session.game.board.tiles, tab.session.game.moves], [AFTER_L, 1]);
  tab.session.connect();
  await tab.resume(HELLO, state());
  await tab.pong();
  const sent = tab.asked.map(({ type, seq }) => `${type} ${seq}`);
  assert.deepEqual(sent, ["move 1", "undo 2", "move 3"]);
  await tab.answer("move", { type: "ack", seq: 2 });
  await tab.answer("undo", state({ seq: 3 }));
  assert.deepEqual(tab.session.game.board.tiles, AFTER_L);
});

test("an undo too many does not wait for a server that has gone silent", async () => {
  const tab = await openTab();
  tab.session.undo();
  tab.session.play(["L"]);
  assert.deepEqual([tab.types, tab.session.game.moves], [["move"], 1]);
});

test("an undo that the server will not make is not sent again", async () => {
  const tab = await openTab();
  tab.session.play(["L"]);
  tab.session.undo();
  await tab.answer("move", { type: "ack", seq: 2 });
  await tab.answer("undo", { ...REFUSAL, code: "not_allowed" });
  await tab.answer("state", state({ tiles: AFTER_L, seq: 2, moves: 1 }));
  assert.deepEqual([tab.types, tab.session.game.moves, tab.notices], [["history"], 1, ["No."]]);
});

test("history supplies the moves before those that the page has seen", () => {
  const game = new Game(state({ tiles: AFTER_L, moves: 1, seq: 2 }), 1000);
  game.play(["D"], 1200);
  const history = { rows: 3, cols: 3, tiles: TILES, path: "L", gaps_ms: [300], total_ms: 900 };
  game.learnHistory({ ...history, path: "R" }, 1300);
  assert.equal(restoreRequest(game, 1500).type, "new");
  game.learnHistory(history, 1300);
  const { path, gaps_ms, total_ms } = restoreRequest(game, 1500);
  assert.deepEqual([path, gaps_ms, total_ms], ["LD", [300, 500], 1100]);
});

test("a restore leaves out the times, and then the moves, to fit in a request", () => {
  const game = new Game(state(), 0);
  const typeAfter = (pairs) => {
    game.play([..."DU".repeat(pairs)], 0);
    const request = restoreRequest(game, 0);
    assert.ok(JSON.stringify(request).length < 65536);
    return [request.type, Boolean(request.gaps_ms)];
  };
  assert.deepEqual(typeAfter(9000), ["restore", true]);
  assert.deepEqual(typeAfter(9000), ["restore", false]);
  assert.deepEqual(typeAfter(20000), ["new", false]);
});

test("a lost game is restored through a second drop, and later moves follow it", async () => {
  const tab = await openTab();
  tab.session.play(["L"]);
  await tab.resume(REFUSAL);
  assert.deepEqual(tab.types, ["restore"]);
  const restored = state({ tiles: AFTER_L, moves: 1 });
  await tab.resume(HELLO, restored);
  tab.session.play(["D"]);
  const { seed, path } = await tab.answer("restore", { ...restored, seq: 2, start_seq: 2 });
  await tab.pong();
  await tab.pong();
  const [move] = tab.asked;
  assert.deepEqual([seed, path, move.path, move.seq, move.start_seq], ["pizza", "L", "D", 2, 2]);
  assert.match(tab.session.memory.loss, /unranked/);
});

test("a board finished offline is stored, even on the way to another address", async () => {
  const tab = await openTab();
  tab.socket.onclose();
  tab.session.play(["L", "U"]);
  save(tab, true);
  const next = new Tab("", storeAt(0).open("/?rows=5"));
  await next.answer("resume", REFUSAL);
  await next.pong();
  await next.answer("hello", HELLO);
  assert.equal((await next.answer("restore", SOLVED)).path, "LU");
  await next.pong();
  assert.equal(next.asked[0].rows, 5);
});

test("a game that cannot be restored is said to be lost", async () => {
  const tab = await openTab();
  tab.session.play(["L"]);
  await tab.resume(REFUSAL);
  await tab.answer("restore", REFUSAL);
  await tab.pong();
  await tab.answer("new", state());
  await tab.pong();
  assert.match(tab.session.memory.loss, /could not take back your game of 1 move/);
});

test("a recap gives a win whose reply was lost its help, par and replay", async () => {
  const tab = await openTab();
  tab.session.play(["L", "U"]);
  const recap = { type: "recap", assisted: true, result: "one", par: 2, saved: true };
  await tab.resume(HELLO, { ...SOLVED, seq: 2 }, recap);
  const { outcome, isWorthKeeping } = tab.session.game;
  const { assisted, result, par } = outcome;
  assert.deepEqual([assisted, result, par.moves, isWorthKeeping], [true, "one", 2, false]);
});

test("a stored win stays on show when the server lets it go, and can be restarted", async () => {
  const tab = await openTab();
  tab.session.play(["L", "U"]);
  await tab.answer("move", { type: "ack", seq: 2 }, { type: "solved", you: true, result: "one" });
  tab.tell({ type: "saved", result: "one" });
  await tab.resume(REFUSAL);
  await tab.pong();
  assert.deepEqual([tab.types, tab.session.game.outcome.result], [[], "one"]);
  restartBoard(tab.session);
  assert.equal((await tab.answer("new", state())).seed, "pizza");
});

test("a new tab at the daily puzzle does not take up an earlier day's", async () => {
  const tab = await openTab(null, state({ seed: null, daily: "1970-01-01" }));
  tab.session.play(["L"]);
  save(tab, true);
  clearStorage("sessionStorage");
  const gameOn = (date) => storeAt(Date.parse(date)).open("/?daily&rows=3&cols=3").game;
  assert.deepEqual([gameOn("1970-01-01").moves, gameOn("1970-01-02")], [1, null]);
});

test("a reload keeps unsent moves, and the clock runs on meanwhile", async () => {
  const tab = await openTab();
  tab.session.play(["L"]);
  save(tab, true);
  const { game } = storeAt(4000).open(ADDRESS);
  assert.deepEqual([game.board.tiles, game.unconfirmedMoves, game.shownMs(0)], [AFTER_L, 1, 4000]);
});

test("a new tab takes up the game of a closed or dead tab, but not of an open one", async () => {
  const tab = await openTab();
  tab.session.play(["L"]);
  const found = (address, date) => {
    clearStorage("sessionStorage");
    const { memory, game } = storeAt(date).open(address);
    return Boolean(game) && memory.token === "secret";
  };
  save(tab, false);
  assert.deepEqual([found(ADDRESS, 1000), found(ADDRESS, 200000)], [false, true]);
  save(tab, true);
  assert.deepEqual([found(ADDRESS, 0), found("/", 0), found("/?rows=5", 0)], [true, true, false]);
});

test("spares are bounded, and one goes when its game does", async () => {
  const { session } = await openTab();
  session.play(["L"]);
  let store;
  for (let date = 0; date < 20; date++) {
    session.memory.token = `token-${date}`;
    (store = storeAt(date)).saveGame(session, true);
  }
  assert.equal(Object.keys(globalThis.localStorage).length, 10);
  session.game = new Game(state(), 0);
  store.saveGame(session, false);
  assert.equal(Object.keys(globalThis.localStorage).length, 9);
});

test("a damaged copy is ignored", async () => {
  const tab = await openTab();
  tab.session.play(["L"]);
  save(tab, true);
  const good = globalThis.sessionStorage["slidepuzzle.game"];
  for (const bad of [good.slice(0, 50), good.replace('["L"]', '["X"]'), '{"game":{"state":1}}']) {
    globalThis.sessionStorage["slidepuzzle.game"] = bad;
    assert.equal(storeAt(0).open(ADDRESS).game, null);
  }
});
