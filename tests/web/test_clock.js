// The page times moves where the player is, and shows the one time that counts.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock } from "../../server/web/state/clock.js";
import { Game } from "../../server/web/state/game.js";
import { leaderboardOf, placedEntries, tabOfDay } from "../../server/web/state/leaderboard.js";
import { rankingText } from "../../server/web/state/ranking_text.js";
import { HELLO, openTab, REFUSAL, roster, state, Tab, TILES } from "./tab.js";

const WELCOME = { type: "welcome", max_lag_ms: 500 };
const AFTER_L = [1, 2, 3, 4, 5, 0, 7, 8, 6];

async function openTimedTab(room, board) {
  const tab = await openTab(room, board);
  tab.tell(WELCOME);
  return tab;
}

function gapsSent({ session, asked }) {
  session.flush();
  return asked.flatMap(({ gaps_ms = [] }) => gaps_ms);
}

const copyOf = (game, now) => JSON.parse(JSON.stringify(game.toCopy(now)));

test("gaps are those of the hands, and their rounding does not add up", async () => {
  const tab = await openTimedTab();
  tab.now = 9000;
  for (let move = 1; move <= 10; move++) tab.session.play([move % 2 ? "D" : "U"], move * 10.4);
  assert.deepEqual(gapsSent(tab), [10, 11, 10, 11, 10, 10, 11, 10, 11, 10]);
});

test("a slide's tiles move at once, and a gap runs from a move that was undone", async () => {
  const tab = await openTimedTab(null, state({ tiles: [0, 1, 2, 4, 5, 3, 7, 8, 6] }));
  tab.session.slide(2, 700);
  tab.session.play(["U"], 900);
  tab.session.undo();
  tab.session.play(["U"], 1500);
  assert.deepEqual(gapsSent(tab), [700, 0, 200, 600]);
});

test("input that waited keeps its time, but none is from before the board", async () => {
  const tab = await openTimedTab();
  tab.session.send({ type: "state" });
  tab.session.play(["D"], 100);
  tab.now = 800;
  await tab.answer("state", state());
  assert.deepEqual((await tab.answer("move", { type: "ack", seq: 2 })).gaps_ms, [100]);
  tab.session.dealNext();
  tab.session.play(["D"], 900);
  tab.now = 1000;
  await tab.answer("new", state({ seq: 3, start_seq: 3 }));
  tab.session.play(["U"], 1040);
  assert.deepEqual(gapsSent(tab), [0, 40]);
});

test("moves that are sent again carry the gaps that they had", async () => {
  const tab = await openTimedTab();
  tab.session.play(["D"], 300);
  await tab.reconnect();
  tab.session.play(["U"], 450);
  tab.now = 20000;
  tab.tell(WELCOME);
  await tab.answer("resume", HELLO, state({ idle_ms: 20000 }));
  await tab.pong();
  await tab.answer("hello", HELLO);
  await tab.pong();
  assert.deepEqual(gapsSent(tab), [300, 150]);
});

test("a reload is part of the next gap, and of the time", () => {
  const game = new Game(state(), 0);
  game.play(["L"], 300);
  const revived = Game.fromCopy(copyOf(game, 1000), -4000);
  revived.play(["U"], 50);
  assert.deepEqual([revived.takeBatch().gaps_ms, revived.shownMs(99999)], [[300, 4750], 4750]);
});

test("moves that an earlier release stored go untimed, and apart from later ones", () => {
  const game = new Game(state(), 0);
  game.play(["L"], 300);
  const copy = copyOf(game, 1000);
  for (const name of ["idle_ms", "total_ms", "contest"]) delete copy.state[name];
  delete copy.outbox.unsent[0].gaps;
  const revived = Game.fromCopy(copy, 0);
  revived.play(["U"], 50);
  revived.reconcile(state());
  assert.deepEqual([revived.takeBatch().gaps_ms, revived.takeBatch().gaps_ms], [undefined, [750]]);
});

test("a contest that is taken up counts its idle time, and its time since first sight", () => {
  const times = { elapsed_ms: 5000, total_ms: 60000, idle_ms: 2000 };
  const game = new Game(state({ tiles: AFTER_L, moves: 1, contest: true, ...times }), 100);
  game.play(["U"], 350);
  assert.deepEqual([game.takeBatch().gaps_ms, game.shownMs(99999)], [[2250], 60250]);
});

test("after a restore, the next gap runs from the time that it gave", async () => {
  const tab = await openTimedTab(null, state({ contest: true }));
  tab.session.play(["L"], 300);
  tab.now = 5000;
  await tab.resume(REFUSAL);
  tab.tell(WELCOME);
  tab.session.play(["D"], 5100);
  const restored = state({ tiles: AFTER_L, moves: 1, contest: true, reason: "restored" });
  assert.equal((await tab.answer("restore", restored)).total_ms, 5000);
  await tab.pong();
  await tab.pong();
  assert.deepEqual(gapsSent(tab), [100]);
});

test("a server that takes no times is sent none", async () => {
  const tab = await openTab();
  tab.tell({ type: "welcome" });
  tab.session.play(["L"], 300);
  assert.deepEqual([tab.types, gapsSent(tab)], [["move"], []]);
});

test("a sleep counts, and a calendar that is put back does not", () => {
  let [steady, date] = [100, 5000];
  const clock = new Clock(
    () => steady,
    () => date,
  );
  const after = (steadyMs, dateMs) => {
    [steady, date] = [steady + steadyMs, date + dateMs];
    return clock.now();
  };
  const times = [after(0, 0), after(10, 11), after(10, 60010), after(10, -9000), after(10, 10)];
  assert.deepEqual(times, [100, 110, 60120, 60130, 60140]);
  const events = [135, 999].map((timeStamp) => clock.timeOf({ timeStamp }));
  assert.deepEqual(events, [60135, 60140]);
});

test("a finisher's clock stops at once, and then takes the time that counts", async () => {
  const players = [{ player: "ada", watch: false }];
  const tab = await openTab(roster({ phase: "racing", players }));
  tab.tell(state({ type: "go", race: true, contest: true, seq: 2, start_seq: 2 }));
  tab.session.play(["L"], 400);
  tab.session.play(["U"], 1000);
  const { game } = tab.session;
  assert.deepEqual([game.shownMs(5000), game.outcome.place], [1000, undefined]);
  const times = { contest: true, elapsed_ms: 1200, total_ms: 1200 };
  tab.tell({ type: "solved", player: "ada", you: true, place: 1, moves: 2, ...times });
  assert.deepEqual([game.shownMs(5000), tab.session.room.awaitsWinner], [1200, false]);
});

test("a room hears of our lag as soon as we are in it", async () => {
  const tab = new Tab("/r/friday");
  tab.tell(WELCOME);
  await tab.answer("hello", HELLO);
  await tab.answer("join", roster());
  await tab.answer("new", state());
  tab.now = 310;
  await tab.pong();
  assert.equal((await tab.pong()).lag_ms, 310);
  tab.tell(roster());
  assert.deepEqual(tab.types, []);
});

test("a ghost is said to be looking until it moves, if its look is long", async () => {
  const players = [3000, 3001].map((look_ms) => ({ player: `g${look_ms}`, look_ms }));
  const tab = await openTab(roster({ players }));
  const looking = () => players.map(({ player }) => tab.session.room.isLooking(player));
  assert.deepEqual(looking(), [false, true]);
  tab.tell({ type: "progress", players: [{ player: "g3001", tiles: TILES, moves: 1 }] });
  assert.deepEqual(looking(), [false, false]);
});

test("the store has the last word on a rank, and a late solve says why", async () => {
  const tab = await openTab(null, state({ contest: true }));
  tab.session.play(["L", "U"]);
  const solved = { type: "solved", you: true, result: "one", contest: true, elapsed_ms: 1 };
  tab.tell({ ...solved, reason: "late" });
  assert.match(rankingText(tab.session.game.outcome), /connection held up/);
  assert.equal(leaderboardOf(tab.session), "seed");
  tab.tell({ type: "saved", result: "one", reason: "repeat" });
  assert.match(rankingText(tab.session.game.outcome), /only your first try/);
  assert.equal(leaderboardOf(tab.session), null);
});

test("a leaderboard shows the time that it ranks by, and our own place however far down", () => {
  const entries = [{ total_ms: 33000, elapsed_ms: 1700 }];
  const own = [{ total_ms: 9000, elapsed_ms: 3100, place: 250 }];
  const rows = (top) => placedEntries(top).flatMap(({ place, ms }) => [place, ms]);
  assert.deepEqual(rows({ entries, own, clock: "first_move" }), [1, 1700, 250, 3100]);
  assert.deepEqual(rows({ entries, own: [{ total_ms: 40000 }] }), [1, 33000, null, 40000]);
  const tabs = ["03-01", "02-28", "02-27"].map((day) => tabOfDay(`2027-${day}`, "2027-03-01"));
  assert.deepEqual(tabs, ["today", "yesterday", ""]);
});
