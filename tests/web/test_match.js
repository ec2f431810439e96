// A match as the page follows it, and what it says of it.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  formatChange,
  formatLine,
  needsSecondTotal,
  rematchLabel,
  tieLine,
  waitLine,
  winnerLine,
} from "../../server/web/state/match.js";
import { captionOf } from "../../server/web/views/caption.js";
import { openTab, REFUSAL, roster, state } from "./tab.js";

const STANDINGS = [
  { player: "bob", place: 1, points: 2, wins: 1 },
  { player: "ada", place: 2, points: 1, wins: 0 },
];
const table = (fields) => ({ type: "match", match: "m", race: 1, standings: STANDINGS, ...fields });
const racers = (ada, bob) => [
  { player: "ada", status: ada, watch: false },
  { player: "bob", status: bob, watch: false },
];

test("the room says which race it is, through one match and into the next", async () => {
  const tab = await openTab(roster({ races: 2 }));
  const { room } = tab.session;
  const lineAfter = (...messages) => {
    for (const message of messages) tab.tell(message);
    return formatLine(room);
  };
  const during = (fields) => roster({ races: 2, match: "m", ...fields });
  assert.equal(lineAfter(), "Match: 2 races");
  assert.equal(lineAfter(during({ phase: "racing" })), "Race 1 of 2");
  assert.equal(lineAfter(table(), during({ raced: 1 })), "Next: race 2 of 2");
  assert.equal(rematchLabel(room), "Ready for the next");
  assert.equal(lineAfter(table({ race: 2, over: true }), during({ raced: 2 })), "Match: 2 races");
  assert.equal(rematchLabel(room), "New match");
  assert.equal(lineAfter(during({ phase: "countdown", raced: 2 })), "Race 1 of 2");
  assert.equal(room.match.over, true);
  assert.equal(lineAfter(during({ phase: "racing", match: "next" })), "Race 1 of 2");
  assert.equal(room.match, null);
  assert.equal(lineAfter(roster({ score: "moves" })), "Fewest moves win");
});

test("the wait counts down only while the server means to start the next race", async () => {
  const between = { first_to: 3, match: "m", raced: 1 };
  const tab = await openTab(roster(between));
  const { room } = tab.session;
  tab.now = 500;
  tab.tell(table({ next_ms: 10000 }));
  assert.equal(waitLine(room, 3600), "The next race starts in 7 s.");
  tab.tell(roster(between));
  assert.equal(waitLine(room, 3600), "The match goes on when everyone is ready.");
  tab.tell(table({ over: true }));
  assert.equal(waitLine(room, 3600), "");
});

test("a format is sent only to begin or end a match", async () => {
  const { room } = (await openTab(roster({ races: 5, match: "m", raced: 2 }))).session;
  assert.equal(formatChange(room, { races: 5 }, false), null);
  assert.deepEqual(formatChange(room, { races: 5 }, true), { races: 5 });
  assert.deepEqual(formatChange(room, { first_to: 5 }, false), { first_to: 5 });
  assert.deepEqual(formatChange(room, {}, false), { races: 0 });
});

test("nobody gets ready early in a race that may end the match", async () => {
  for (const [format, may] of [
    [{ races: 3 }, true],
    [{ races: 2 }, false],
    [{ first_to: 3 }, true],
    [{ first_to: 2 }, false],
  ]) {
    const players = racers("finished", "playing");
    const tab = await openTab(roster({ ...format, match: "m", phase: "racing", players }));
    tab.tell(table());
    assert.equal(tab.session.room.canGetReady("ada"), may);
  }
});

test("the winner is named, and keeps their row under a new name", async () => {
  const tab = await openTab(roster({ races: 1, match: "m", players: racers() }));
  const { room } = tab.session;
  tab.tell(table({ over: true, winner: "bob" }));
  assert.equal(winnerLine(room.match, "bob"), "You win the match!");
  tab.tell(roster({ races: 1, match: "m", players: [{ player: "ada" }, { player: "rob" }] }));
  assert.equal(winnerLine(room.match, "ada"), "rob wins the match");
  assert.equal(winnerLine(table({ winner: null }), "ada"), "The match ends with no winner");
});

test("the first to finish has not won if the fewest moves win, even after a reload", async () => {
  const players = racers("playing", "finished");
  const tab = await openTab(roster({ score: "moves", phase: "racing", players }));
  tab.tell(state({ race: true, seq: 2, start_seq: 2 }));
  assert.deepEqual(captionOf(tab.session, false), ["", "bob has finished. The fewest moves win."]);
  tab.session.play(["L", "U"]);
  const [verdict, line] = captionOf(tab.session, false);
  assert.equal(verdict, "Finished!");
  assert.match(line, /Places come when the race ends\.$/);
});

test("the format is restored if the server has lost it, and only then", async () => {
  const before = { races: 5, score: "moves", match: "m", raced: 2 };
  const players = [{ player: "guest", scoreboard: true }, { player: "ada" }];
  for (const [kept, races, loss] of [
    [{}, 5, "The server no longer had the match, so it begins again."],
    [before, undefined, ""],
  ]) {
    const tab = await openTab(roster(before));
    await tab.resume(REFUSAL);
    await tab.answer("join", roster({ ...kept, players }));
    const setup = await tab.answer("setup", roster({ ...kept, players }));
    await tab.answer("new", state());
    await tab.pong();
    assert.deepEqual([setup.races, setup.score, tab.session.memory.loss], [races, "moves", loss]);
  }
});

test("a match's table shows what broke a tie", () => {
  const tied = (wins) => [{ points: 4, wins }, { points: 4, wins: 0 }];
  const explain = (standings) => {
    const match = table({ races: 2, over: true, winner: "bob", standings });
    return [needsSecondTotal(match), tieLine(match)];
  };
  assert.deepEqual(explain(STANDINGS), [false, ""]);
  assert.deepEqual(explain(tied(1)), [true, "Tie broken by wins"]);
  assert.deepEqual(explain(tied(0)), [false, "Tie broken by the latest finish"]);
});
