// Erasing a player, and what the browser keeps afterwards.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { eraseSelf } from "../../server/web/state/erasure.js";
import { playerKey } from "../../server/web/state/player_key.js";
import { countErasure, markTabFresh } from "../../server/web/state/storage.js";
import { TabStore } from "../../server/web/state/tab_store.js";
import { BUSY, clearStorage, HELLO, REFUSAL, state, Tab } from "./tab.js";

const [KEY, OTHER] = ["the-private-key-of-ada", "the-private-key-of-bob"];
const ERASED = { type: "erased", player: "guest-2", token: "secret" };

const agree = async () => "yes";
const newStore = () => new TabStore({ now: () => 0, date: () => 0 });
const stored = () => JSON.stringify([globalThis.localStorage, globalThis.sessionStorage]);

beforeEach(() => {
  ["localStorage", "sessionStorage"].forEach(clearStorage);
  markTabFresh();
  playerKey.forget();
  playerKey.replace({ key: "" }, { key: KEY, name: "" });
});

function save({ session }) {
  const store = newStore();
  store.saveMemory(session.memory);
  store.saveGame(session, true);
}

async function playingTab() {
  const tab = new Tab("/", { key: playerKey });
  await tab.answer("hello", HELLO);
  await tab.answer("new", state());
  await tab.pong();
  tab.session.play(["L"]);
  await tab.answer("move", { type: "ack", seq: 2 });
  save(tab);
  assert.match(stored(), /spare\.secret/);
  return tab;
}

// Returns what the page says when it is loaded again.
function assertNewcomer() {
  const { memory, game } = newStore().open("/");
  assert.deepEqual([memory.token, game], ["", null]);
  assert.doesNotMatch(stored(), /ada|secret|pizza|erasing/);
  return memory.loss;
}

async function cutAfterAsking(tab) {
  const outcome = eraseSelf(tab.session, agree);
  await settle();
  assert.deepEqual(tab.types, ["erase"]);
  await tab.reconnect();
  assert.match(await outcome, /may not be erased/);
}

test("an erasure leaves nothing of the player, even if the tab saves once more", async () => {
  const tab = await playingTab();
  eraseSelf(tab.session, agree);
  assert.equal((await tab.answer("erase", ERASED)).confirm, true);
  save(tab);
  playerKey.keepName("ada");
  assert.match(assertNewcomer(), /^The server has erased/);
  assert.equal(newStore().open("/").memory.loss, "");
});

test("the operator's erasure says who did it, and spares the earlier keys", async () => {
  playerKey.replace({ key: OTHER, name: "bob" }, { key: KEY, name: "ada" });
  (await playingTab()).tell({ ...ERASED, by_operator: true });
  assert.match(assertNewcomer(), /^The operator has erased/);
  assert.deepEqual(playerKey.recallEarlier(), [{ key: OTHER, name: "bob" }]);
});

test("a tab that hears of it late leaves the newcomer's key alone, and offers none", async () => {
  const tab = await playingTab();
  playerKey.forget();
  playerKey.keep(OTHER);
  countErasure(false);
  tab.tell(ERASED);
  assert.equal(playerKey.recall(), "");
  markTabFresh();
  assert.equal(playerKey.recall(), OTHER);
});

test("a key that another tab has taken up since is not the one to forget", async () => {
  const tab = await playingTab();
  playerKey.replace({ key: KEY, name: "ada" }, { key: OTHER, name: "bob" });
  tab.tell(ERASED);
  markTabFresh();
  assert.deepEqual([playerKey.recall(), playerKey.recallEarlier()], [OTHER, []]);
});

test("nothing is erased without a yes, without a connection, or after a refusal", async () => {
  const tab = await playingTab();
  const before = stored();
  await eraseSelf(tab.session, async () => "no");
  const refused = eraseSelf(tab.session, agree);
  await tab.answer("erase", BUSY);
  assert.equal(await refused, "Nothing was erased. Later.");
  const cutWhileAsking = async () => (tab.socket.onclose(), "yes");
  assert.match(await eraseSelf(tab.session, cutWhileAsking), /^Nothing was erased/);
  assert.match(await eraseSelf(tab.session, assert.fail), /^Nothing was erased/);
  assert.deepEqual([tab.types, stored()], [[], before]);
});

test("after a lost reply, a key that is gone is forgotten before anything is sent", async () => {
  const tab = await playingTab();
  await cutAfterAsking(tab);
  await tab.answer("resume", REFUSAL);
  await tab.pong();
  await tab.answer("whose", { type: "whose", known: false, solves: 0 });
  assert.deepEqual(tab.types, []);
  assertNewcomer();
});

test("after a lost request, the page says so and plays on", async () => {
  const tab = await playingTab();
  await cutAfterAsking(tab);
  const { tiles } = tab.session.game.board;
  await tab.answer("resume", HELLO, state({ tiles, seq: 2, moves: 1 }));
  await tab.pong();
  await tab.answer("whose", { type: "whose", known: true, solves: 0 });
  await tab.answer("hello", HELLO);
  await tab.pong();
  assert.match(tab.session.memory.loss, /not erased/);
  assert.deepEqual([playerKey.recall(), playerKey.recallErasing()], [KEY, false]);
});
