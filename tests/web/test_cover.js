// The daily puzzle and a chosen seed are not dealt until the player starts them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { backOut, dealDaily, startCovered } from "../../server/web/state/actions.js";
import { HELLO, openTab, REFUSAL, state, Tab } from "./tab.js";

const [TODAY, TOMORROW] = ["2027-01-31", "2027-02-01"];
const DAILY = state({ seed: null, daily: TODAY, contest: true, seq: 2, start_seq: 2 });
const top = (fields) => ({ type: "top", rows: 3, cols: 3, daily: TODAY, entries: [], ...fields });

async function pressDaily(tab, reply = top()) {
  dealDaily(tab.session);
  await tab.answer("top", reply);
  return tab.session.cover;
}

async function openLink(address, reply) {
  const tab = new Tab(address);
  await tab.answer("hello", HELLO);
  await tab.answer("top", reply);
  return tab;
}

test("nothing is dealt or moved under a cover, and backing out costs nothing", async () => {
  const tab = await openTab();
  const { session } = tab;
  const { game } = session;
  assert.equal((await pressDaily(tab)).address, "/?daily&rows=3&cols=3");
  session.play(["L"]);
  session.undo();
  session.advise("hint");
  await backOut(session);
  assert.deepEqual([tab.types, session.game === game, session.canMove], [[], true, true]);
});

test("a start that is pressed twice deals once, and the clock then runs", async () => {
  const tab = await openTab();
  await pressDaily(tab, top({ try_ms: 7000 }));
  startCovered(tab.session);
  startCovered(tab.session);
  await tab.answer("top", top({ try_ms: 7000 }));
  assert.equal((await tab.answer("new", { ...DAILY, total_ms: 7000 })).daily, true);
  const { cover, game } = tab.session;
  assert.deepEqual([tab.types, cover, game.shownMs(500)], [[], null, 7500]);
});

for (const change of [{ tried: true }, { daily: TOMORROW }]) {
  test(`a cover that is no longer true (${Object.keys(change)}) is put right first`, async () => {
    const tab = await openTab();
    await pressDaily(tab);
    startCovered(tab.session);
    await tab.answer("top", top(change));
    const { isRepeat, daily } = tab.session.cover;
    assert.deepEqual([tab.types, isRepeat, daily], [[], !!change.tried, change.daily ?? TODAY]);
  });
}

test("Daily leaves today's puzzle alone, and after midnight leads to the next", async () => {
  const tab = await openTab(null, DAILY);
  assert.equal(await pressDaily(tab), null);
  assert.deepEqual([tab.types, tab.notices.length], [[], 1]);
  await pressDaily(tab, top({ daily: TOMORROW }));
  startCovered(tab.session);
  await tab.answer("top", top({ daily: TOMORROW }));
  assert.deepEqual([tab.types, tab.questions], [["new"], []]);
});

test("a link's cover outlasts a cut, and backing out of it deals a random board", async () => {
  const tab = await openLink("/?rows=3&cols=3&seed=pizza", top({ daily: undefined }));
  await tab.pong();
  await tab.resume(HELLO);
  await tab.pong();
  assert.equal(tab.session.cover.address, "/?rows=3&cols=3&seed=pizza");
  backOut(tab.session);
  const { rows, seed } = await tab.answer("new", state());
  assert.deepEqual([rows, seed, tab.session.cover], [3, undefined, null]);
});

test("a server with no records still covers a seed, and a bad link is explained", async () => {
  const bare = await openLink("/?seed=pizza", { ...REFUSAL, code: "not_allowed" });
  assert.deepEqual([bare.types, bare.session.cover.rows], [["ping"], 4]);
  const bad = await openLink("/?rows=99&seed=pizza", { ...REFUSAL, code: "bad_request" });
  assert.deepEqual([bad.asked[0].seed, bad.session.cover], [undefined, null]);
  assert.match(bad.notices[0], /2 to 32/);
});

test("the cover comes off if the reply to the start is lost", async () => {
  const tab = await openTab();
  await pressDaily(tab);
  startCovered(tab.session);
  await tab.answer("top", top());
  await tab.resume(HELLO, { ...DAILY, total_ms: 900, idle_ms: 900 });
  assert.deepEqual([tab.session.cover, tab.session.game.shownMs(0)], [null, 900]);
});

test("a crash covers neither an untouched daily nor a seed that was drawn", async () => {
  const [daily, drawn] = [await openTab(null, DAILY), await openTab()];
  await daily.resume(REFUSAL);
  assert.equal((await daily.answer("restore", DAILY)).date, TODAY);
  await daily.pong();
  assert.deepEqual([daily.session.cover, daily.session.memory.loss], [null, ""]);
  await drawn.resume(REFUSAL);
  assert.equal((await drawn.answer("new", state())).seed, undefined);
});

test("a try that another tab has taken goes on here as practice, and says so", async () => {
  const tab = await openTab(null, { ...DAILY, total_ms: 5000 });
  tab.tell({ type: "unranked", start_seq: 1, reason: "assisted" });
  tab.tell({ type: "unranked", start_seq: 2, reason: "repeat" });
  await tab.answer("state", { ...DAILY, contest: undefined, reason: "repeat" });
  const { game } = tab.session;
  assert.deepEqual([game.reason, game.shownMs(100), tab.notices.length], ["repeat", 0, 1]);
  tab.session.dealNext();
  assert.deepEqual([tab.types, tab.questions], [["new"], []]);
});
