import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { exportSolves } from "../../server/web/state/export.js";
import { Session } from "../../server/web/state/session.js";
import { rankingText } from "../../server/web/state/ranking_text.js";
import { WAITING_MAX } from "../../server/web/state/input_queue.js";

const TILES = [1, 2, 3, 4, 0, 5, 7, 8, 6];
const HELLO = { type: "hello", player: "ada", token: "secret" };
const REFUSAL = { type: "error", code: "bad_token", message: "No." };
const BUSY = { type: "error", code: "busy", message: "Later." };

function state(fields) {
  const board = { rows: 3, cols: 3, tiles: TILES, seed: "pizza" };
  return { type: "state", ...board, seq: 1, start_seq: 1, moves: 0, elapsed_ms: 0, ...fields };
}

function roster(fields) {
  const room = { room: "friday", host: "ada", phase: "waiting", players: [{ player: "ada" }] };
  return { type: "room", ...room, rows: 4, cols: 4, limit_ms: 600000, ...fields };
}

// A session, and the far end of its socket.
class Tab {
  notices = [];
  key = "";

  constructor(address, name = "") {
    const host = {
      dial: () => this.dial(),
      now: () => 0,
      key: { recall: () => this.key, keep: (key) => (this.key = key) },
      changed() {},
      notify: (text) => this.notices.push(text),
    };
    const memory = { token: "", address: "", name, log: [], outcome: {} };
    this.session = new Session(host, memory, address);
    this.session.connect();
    this.socket.onopen();
  }

  dial() {
    this.asked = [];
    const send = (text) => this.asked.push(JSON.parse(text));
    return (this.socket = { OPEN: 1, readyState: 1, send, close() {} });
  }

  get types() {
    return this.asked.map(({ type }) => type);
  }

  tell(message) {
    this.socket.onmessage({ data: JSON.stringify(message) });
  }

  // Answers the oldest request, which must be of this type, and returns it.
  async answer(type, reply, ...events) {
    await settle();
    const request = this.asked.shift();
    assert.equal(request?.type, type);
    for (const message of [{ ...reply, id: request.id }, ...events]) this.tell(message);
    await settle();
    return request;
  }

  pong() {
    return this.answer("ping", { type: "pong" });
  }

  async reconnect() {
    this.socket.onclose();
    await settle();
    this.session.connect();
    this.socket.onopen();
  }

  async resume(reply, ...events) {
    await this.reconnect();
    await this.answer("resume", reply, ...events);
    await this.pong();
  }
}

async function openTab(room) {
  const tab = new Tab(room ? "/r/friday" : "/");
  await tab.answer("hello", HELLO);
  if (room) await tab.answer("join", room);
  await tab.answer("new", state());
  await tab.pong();
  assert.equal(tab.session.status, "online");
  return tab;
}

// Node 18's own mock timers lose track of cleared ones.
const timers = new Map();
let timersNow = 0;
let lastTimer = 0;

function tick(ms) {
  timersNow += ms;
  for (const [id, { at, run }] of timers) if (at <= timersNow && timers.delete(id)) run();
}

beforeEach(() => {
  timers.clear();
  mock.method(globalThis, "clearTimeout", (id) => timers.delete(id));
  mock.method(globalThis, "setTimeout", (run, ms) => {
    timers.set(++lastTimer, { at: timersNow + ms, run });
    return lastTimer;
  });
});
afterEach(() => mock.restoreAll());

test("a warm-up move names its board, and its refusal after GO holds up no race move", async () => {
  const tab = await openTab(roster());
  tab.session.play(["D"]);
  tab.tell(state({ type: "go", race: true, seq: 2, start_seq: 2 }));
  assert.equal((await tab.answer("move", REFUSAL)).start_seq, 1);
  tab.session.play(["R"]);
  tab.session.flush();
  assert.deepEqual(tab.types, ["move"]);
  assert.equal(tab.asked[0].start_seq, 2);
});

for (const type of ["undo", "restart", "new"]) {
  test(`what follows ${type} waits for its board, and keeps its order`, async () => {
    const tab = await openTab();
    tab.session.send({ type });
    tab.session.slide(0);
    tab.session.send({ type: "undo" });
    tab.session.play(["U"]);
    await tab.answer(type, state({ seq: 2, tiles: [1, 2, 0, 4, 5, 3, 7, 8, 6] }));
    assert.equal((await tab.answer("move", { type: "ack", seq: 3 })).path, "RR");
    await tab.answer("undo", state({ seq: 4 }));
    assert.deepEqual([tab.asked[0].path, tab.asked[0].seq], ["U", 4]);
  });
}

test("waiting moves are bounded, and GO clears them", async () => {
  const tab = await openTab(roster());
  tab.session.send({ type: "restart" });
  for (let count = 0; count <= WAITING_MAX; count++) tab.session.play(["D"]);
  assert.equal(tab.notices.length, 1);
  tab.tell(state({ type: "go", race: true, seq: 2, start_seq: 2 }));
  await tab.answer("restart", REFUSAL);
  assert.deepEqual([tab.types, tab.session.game.moves], [[], 0]);
});

test("no command overtakes moves made offline", async () => {
  const tab = await openTab();
  await tab.reconnect();
  tab.session.play(["D"]);
  assert.match(await tab.session.attempt({ type: "undo" }), /no connection/);
  await tab.answer("resume", HELLO, state());
  await tab.pong();
  await tab.pong();
  assert.deepEqual(tab.types, ["move"]);
});

for (const hasArrived of [false, true]) {
  test(`a busy move that has ${hasArrived ? "" : "not "}arrived counts once`, async () => {
    const tab = await openTab(roster());
    tab.session.play(["L"]);
    await tab.answer("move", BUSY);
    tab.session.play(["U"]);
    assert.deepEqual([tab.types, tab.session.isStalled, tab.session.game.moves], [[], true, 2]);

    const report = state(hasArrived && { seq: 2, moves: 1, tiles: [1, 2, 3, 4, 5, 0, 7, 8, 6] });
    tab.tell(report);
    await tab.answer("move", hasArrived ? { type: "ack", seq: 3 } : REFUSAL);
    const solved = state({ seq: 3, moves: 2, tiles: [1, 2, 3, 4, 5, 6, 7, 8, 0] });
    await tab.answer("state", hasArrived ? solved : report);
    const resent = tab.asked.map(({ path, seq }) => [path, seq]);
    assert.deepEqual(resent, hasArrived ? [] : [["LU", 1]]);
    assert.deepEqual([tab.session.isStalled, tab.session.game.moves], [false, 2]);
  });
}

test("a stall ends when the room is given up", async () => {
  const tab = await openTab(roster());
  tab.session.play(["L"]);
  await tab.answer("move", BUSY);
  tab.tell({ type: "room", room: null });
  await tab.answer("state", state());
  assert.deepEqual([tab.asked[0].path, tab.session.isStalled], ["L", false]);
});

test("a busy resume is asked again, on one connection only, and so is the join", async () => {
  const tab = await openTab(roster());
  await tab.resume(BUSY);
  await tab.resume(BUSY);
  tick(1000);
  assert.equal((await tab.answer("resume", REFUSAL)).token, "secret");
  await tab.pong();
  await tab.answer("hello", HELLO);
  await tab.answer("join", BUSY);
  assert.deepEqual(tab.types, []);
  tick(1000);
  assert.equal((await tab.answer("join", roster({ host: "bob" }))).room, "friday");
});

test("a drop in the greeting after a restart still ends in the room as it was", async () => {
  const tab = await openTab(roster({ rows: 3, cols: 5, limit_ms: 9000, phase: "racing" }));
  await tab.resume(REFUSAL);
  await tab.answer("hello", { ...HELLO, token: "fresh" });
  await tab.resume(HELLO);
  await tab.answer("hello", HELLO);
  assert.equal((await tab.answer("join", roster())).room, "friday");
  const setup = await tab.answer("setup", roster({ rows: 3, cols: 5 }));
  assert.deepEqual([setup.rows, setup.cols], [3, 5]);
  assert.equal((await tab.answer("setup", roster())).limit_ms, 9000);
  await tab.answer("new", state());
  await tab.pong();
  assert.equal(tab.session.status, "online");
  assert.deepEqual(tab.notices, ["The server no longer had your race."]);
});

test("whoever is second back leaves the setup alone, and a watcher stays one", async () => {
  const tab = await openTab(roster({ rows: 3, players: [{ player: "ada", watch: true }] }));
  await tab.resume(REFUSAL);
  await tab.answer("hello", HELLO);
  assert.equal((await tab.answer("join", roster({ host: "bob" }))).watch, true);
  assert.deepEqual(tab.types, ["new"]);
});

test("a tab that was given another name asks for that one after a restart", async () => {
  const tab = new Tab("/", "ada");
  await tab.answer("hello", { ...HELLO, player: "ada-2" });
  await tab.resume(REFUSAL);
  assert.equal(tab.asked[0].name, "ada-2");
});

test("a hint for a board that has moved on is not shown, but the next one is", async () => {
  const tab = await openTab();
  tab.session.advise("hint");
  tab.session.play(["D"]);
  tab.session.advise("hint");
  await tab.answer("hint", { type: "hint", tile: 5, dir: "left" });
  assert.equal(tab.session.game.advisedTile, 0);
  await tab.answer("move", { type: "ack", seq: 2 });
  await tab.answer("hint", { type: "hint", tile: 2, dir: "up" });
  assert.equal(tab.session.game.advisedTile, 2);
});

test("silence means a dead link, but only after longer while the solver works", async () => {
  const secondsUntilOffline = ({ session }) => {
    let seconds = 0;
    for (; session.status === "online" && seconds < 100; seconds++) tick(1000);
    return seconds;
  };
  const idle = await openTab();
  assert.equal(secondsUntilOffline(idle), 15);
  const solving = await openTab();
  solving.session.advise("solve");
  assert.equal(secondsUntilOffline(solving), 50);
});

test("the key that the server gave goes before the name and the deal on a new server", async () => {
  const tab = new Tab("/", "ada");
  await tab.answer("hello", { ...HELLO, key: "private" });
  await tab.resume(REFUSAL);
  assert.deepEqual(
    tab.asked.map(({ key }) => key),
    ["private", undefined, undefined],
  );
});

test("a restored race goes on as a solo game, with its offline moves, in its room", async () => {
  const players = [{ player: "ada", watch: false }];
  const tab = await openTab(roster({ phase: "racing", players }));
  tab.tell(state({ type: "go", race: true, seq: 2, start_seq: 2 }));
  await tab.reconnect();
  tab.session.play(["D"]);
  await tab.answer("resume", { ...HELLO, restored: true }, state({ seq: 2, start_seq: 2 }));
  await tab.pong();
  await tab.answer("hello", HELLO);
  assert.equal((await tab.answer("join", roster({ host: "bob" }))).room, "friday");
  await tab.pong();
  assert.deepEqual([tab.types, tab.session.game.isRace], [["move"], false]);
  assert.match(tab.notices.join(), /restarted.*solo/);
});

test("a solve's standing follows its receipts, and a late one is a notice", async () => {
  const tab = await openTab();
  const lineAfter = (message) => {
    tab.tell({ result: "one", ...message });
    return rankingText(tab.session.game.outcome);
  };
  tab.session.play(["L", "U"]);
  assert.match(lineAfter({ type: "solved", player: "ada", total_ms: 1500 }), /^Ranked at 1.500/);
  assert.match(lineAfter({ type: "unsaved", lost: false }), /Not saved yet/);
  assert.doesNotMatch(lineAfter({ type: "saved" }), /saved/);
  assert.match(lineAfter({ type: "best", fastest: true }), /^New best time: 1.500/);
  assert.match(lineAfter({ type: "unsaved", lost: true, result: "earlier" }), /^New best/);
  assert.match(tab.notices.join(), /earlier solve.*lost/);
});

test("an export takes every page, and a drop gives no part of one", async () => {
  const tab = await openTab();
  const whole = exportSolves(tab.session);
  await tab.answer("export", { type: "export", next: "a" }, { type: "record", result: "a" });
  await tab.pong();
  const last = await tab.answer("export", { type: "export", next: null });
  tab.tell({ type: "record", result: "b" });
  await tab.pong();
  const results = (await whole).map((line) => JSON.parse(line).result);
  assert.deepEqual([last.after, results], ["a", ["a", "b"]]);

  const cut = exportSolves(tab.session);
  await tab.answer("export", { type: "export", next: null }, { type: "record", result: "a" });
  tab.socket.onclose();
  assert.match(await cut, /no connection/);
});
