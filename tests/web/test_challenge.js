// A challenge's link opens covered, gives one try, and then leads to the table.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { playOn, restartBoard } from "../../server/web/state/actions.js";
import { answersLine, challengeFacts, standingLine } from "../../server/web/state/challenge.js";
import { TabStore } from "../../server/web/state/tab_store.js";
import { clearStorage, HELLO, openTab, REFUSAL, state, Tab } from "./tab.js";

const CODE = "abcdefgh2345";
const TRY = state({ seed: null, challenge: CODE, contest: true });
const GHOST = { type: "ghost_progress", start_seq: 1, players: [{ player: "bob", moves: 0 }] };

beforeEach(() => ["localStorage", "sessionStorage"].forEach(clearStorage));

function top(fields) {
  const terms = { challenge: CODE, challenger: "bob", closes_ms: 1000, answers: 0 };
  return { type: "top", rows: 3, cols: 3, seed: null, entries: [], ...terms, ...fields };
}

async function openLink(reply) {
  const tab = new Tab(`/c/${CODE.toUpperCase()}/`);
  await tab.answer("hello", HELLO);
  await tab.answer("top", reply);
  if (reply.type === "error") await tab.answer("new", state());
  await tab.pong();
  return tab;
}

async function startTry() {
  const tab = await openLink(top());
  playOn(tab.session);
  await tab.answer("top", top());
  await tab.answer("new", TRY, GHOST);
  return tab;
}

test("a try keeps its link, and has the ghost beside it until another board comes", async () => {
  const tab = await startTry();
  const { session } = tab;
  assert.deepEqual([session.address, session.ghost], [`/c/${CODE}`, GHOST]);
  tab.choice = "yes";
  session.dealNext();
  await tab.answer("new", state({ seq: 2, start_seq: 2 }));
  assert.deepEqual([tab.questions, session.ghost], [["Leave this challenge?"], null]);
});

for (const [name, fields] of [["tried", { tried: true }], ["closed", { closes_ms: undefined }]]) {
  test(`a challenge that is ${name} leads to its table, and deals nothing`, async () => {
    const tab = await openLink(top(fields));
    await playOn(tab.session);
    assert.deepEqual([tab.session.table, tab.types], [CODE, []]);
  });
}

test("a challenge that closes under its cover is not dealt", async () => {
  const tab = await openLink(top());
  playOn(tab.session);
  await tab.answer("top", top({ closes_ms: undefined }));
  assert.deepEqual([tab.session.cover.challenge.closesAt, tab.types], [null, []]);
});

test("an unknown link says so, and gives another board", async () => {
  const { session } = await openLink({ ...REFUSAL, code: "not_found" });
  assert.match(session.memory.loss, /no such challenge/);
  assert.ok(session.canMove);
});

test("a restart is a giving up, which is asked about", async () => {
  const tab = await startTry();
  tab.choice = "yes";
  restartBoard(tab.session);
  await tab.answer("forfeit", { type: "room", room: null, players: [] }, { ...TRY, stopped: true });
  assert.deepEqual([tab.questions, tab.session.game.stopped], [["Give up this challenge?"], true]);
});

test("a lost try is restored by its code alone", async () => {
  const tab = await startTry();
  tab.session.play(["L"]);
  await tab.resume(REFUSAL);
  const { challenge, path, rows, tiles } = await tab.answer("restore", REFUSAL);
  assert.deepEqual([challenge, path, rows, tiles], [CODE, "L", undefined, undefined]);
  assert.deepEqual((await tab.answer("restore", REFUSAL)).tiles, TRY.tiles);
});

const AFTER_L = { ...TRY, tiles: [1, 2, 3, 4, 5, 0, 7, 8, 6], moves: 1, seq: 2 };
const newStore = () => new TabStore({ now: () => 0, date: () => 0 });

async function closeInMidTry() {
  const tab = await startTry();
  tab.session.play(["L"]);
  await tab.answer("move", { type: "ack", seq: 2 });
  newStore().saveGame(tab.session, true);
  clearStorage("sessionStorage");
}

async function reopen(address, reply, ...events) {
  await closeInMidTry();
  const tab = new Tab("", newStore().open(address));
  await tab.answer("resume", reply, ...events);
  await tab.pong();
  await tab.answer("hello", HELLO);
  return tab;
}

test("a closed tab's copy of a try is dropped once another tab has the try", async () => {
  await closeInMidTry();
  assert.equal(newStore().open("/").address, `/c/${CODE}`);
  newStore().saveGame((await startTry()).session, false);
  clearStorage("sessionStorage");
  assert.equal(newStore().open("/").game, null);
});

for (const [address, request] of [["/", "new"], [`/c/${CODE}`, "top"]]) {
  test(`${address} does not bring back a try that has gone on elsewhere`, async () => {
    const tab = await reopen(address, HELLO, { ...AFTER_L, stopped: true, reason: "moved" });
    assert.deepEqual([tab.types, tab.session.game], [[request], null]);
  });
}

test("the home page does not bring back a try that ended after its session was lost", async () => {
  const tab = await reopen("/", REFUSAL);
  await tab.answer("restore", { ...AFTER_L, contest: undefined, reason: "repeat" });
  await tab.pong();
  assert.equal((await tab.answer("new", state())).challenge, undefined);
  await tab.pong();
  assert.deepEqual([tab.session.status, tab.session.memory.loss], ["online", ""]);
});

test("a try that is restored with no reason is not called unranked", async () => {
  const tab = await reopen("/", REFUSAL);
  await tab.answer("restore", AFTER_L);
  await tab.pong();
  await tab.pong();
  const { status, game, memory } = tab.session;
  assert.deepEqual([status, game.isFirstTry, memory.loss], ["online", true, ""]);
});

test("news of answers stays until each challenge's table has been seen", async () => {
  const tab = await openTab();
  const { session } = tab;
  const win = { challenge: CODE, name: "cy", finished: true, total_ms: 2000, own_ms: 3000 };
  tab.tell({ type: "answered", answers: [{ challenge: "other", name: "di", finished: false }] });
  tab.tell({ type: "answered", answers: [win] });
  assert.match(answersLine(session.answers), /^cy has answered/);
  session.showTable(CODE);
  assert.equal(answersLine(session.answers), "di tried your challenge, and has no place.");
});

test("news of answers outlasts its tab, for its key alone, until any tab dismisses it", () => {
  const open = (key) => new Tab("/", { key: { recall: () => key, recallErasing: () => false } });
  const news = { type: "answered", answers: [{ challenge: CODE, name: "di", finished: false }] };
  const [first, second] = [open("mine"), open("mine")];
  for (const tab of [first, second]) tab.tell(news);
  assert.deepEqual([open("MINE").session.answers, open("other").session.answers], [news.answers, []]);
  first.session.dismissAnswers(CODE);
  second.session.rereadAnswers();
  assert.deepEqual([second.session.answers, open("mine").session.answers], [[], []]);
});

test("news of answers names two people, and says who is ahead if that is known", () => {
  const line = (...times) =>
    answersLine(times.map((total_ms, index) => {
      return { challenge: CODE, name: ["cy", "di"][index], finished: true, total_ms, own_ms: 3000 };
    })).replace(" answered your challenge", "");
  assert.equal(line(4000), "cy has. You are ahead, by 1.000 seconds.");
  assert.equal(line(3000), "cy has. cy is level with you, in 3.000 seconds.");
  assert.equal(line(4000, 2000), "cy and di have. di is ahead of you, in 2.000 seconds.");
  assert.equal(line(4000, 5000, undefined), "cy and 2 others have.");
});

test("a challenge says when its board is a daily puzzle", async () => {
  const reply = top({ daily: "2027-01-02", tried: true });
  const { cover } = (await openLink(reply)).session;
  assert.match(challengeFacts(cover.challenge), /^The daily puzzle of 2027-01-02 · 3 rows/);
  assert.match(standingLine(reply), /seen this daily puzzle before/);
});

test("the table says how the player stands", () => {
  const entries = [{ place: 1 }, { place: 2, you: true }];
  assert.equal(standingLine(top({ entries })), "You are 2nd.");
  assert.equal(standingLine(top({ entries, closes_ms: undefined })), "You came 2nd.");
  assert.equal(standingLine(top({ unplaced: [{ you: true }] })), "Your try has no place.");
  assert.equal(standingLine(top({ yours: true })), "Nobody has answered yet.");
  assert.equal(standingLine(top({ closes_ms: undefined })), "");
});
