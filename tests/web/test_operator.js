// What the page makes of the operator's deeds, and of the server's limits.

import assert from "node:assert/strict";
import { test } from "node:test";

import { rankingText } from "../../server/web/state/ranking_text.js";
import { HELLO, openTab, roster, tick } from "./tab.js";

const texts = (tab) => tab.session.announcements.map(({ text }) => text);

test("the latest announcements stay, each once, and go in the room's log", async () => {
  const tab = await openTab(roster());
  for (const text of ["a", "b", "c", "d", "c"]) tab.tell({ type: "announcement", text });
  assert.deepEqual(texts(tab), ["c", "d", "b"]);
  assert.equal(tab.session.room.log.at(-1).text, "From the operator: c");
});

test("word of a drain lasts until the next connection", async () => {
  const tab = await openTab();
  tab.tell({ type: "announcement", text: "stopping", draining: true });
  tab.tell({ type: "announcement", text: "sorry" });
  assert.equal(tab.session.isDraining, true);
  await tab.reconnect();
  tab.tell({ type: "welcome" });
  assert.deepEqual([tab.session.isDraining, texts(tab)], [false, ["sorry"]]);
});

test("the operator's new name is told and saved, and nothing is sent back", async () => {
  const tab = await openTab();
  tab.tell({ ...HELLO, player: "kitten", name: "kitten", renamed: true });
  assert.deepEqual([tab.name, tab.types], ["kitten", []]);
  assert.match(tab.session.memory.loss, /operator has changed your name to kitten/);
});

test("a ban ends the game, and the page does not connect again", async () => {
  const tab = await openTab(roster());
  const { socket, session } = tab;
  tab.tell({ type: "bye", reason: "banned", message: "Banned." });
  tick(60000);
  assert.deepEqual([session.status, session.canMove, session.room], ["banned", false, null]);
  assert.equal(tab.socket, socket);
});

test("a spent budget is named as the cause", async () => {
  const tab = await openTab();
  const unsaved = { type: "unsaved", result: "r1", lost: true, reason: "budget" };
  tab.session.game.outcome = { result: "r1" };
  tab.tell(unsaved);
  assert.match(rankingText(tab.session.game.outcome), /^This solve is not kept: your address/);
  tab.tell({ ...unsaved, result: "r0" });
  assert.match(tab.session.memory.loss, /^An earlier solve is not kept: your address/);
  tab.tell({ ...HELLO, note: "Not stored." });
  assert.deepEqual(tab.notices, ["Not stored."]);
});

test("a bot that the server takes out is told of beyond the log", async () => {
  const tab = await openTab(roster({ players: [{ player: "ada" }, { player: "b", bot: true }] }));
  tab.tell(roster({ note: "Too many bots." }));
  tab.tell(roster({ note: "ada is ready." }));
  assert.deepEqual(tab.notices, ["Too many bots."]);
});

test("word of a drain goes when the player's room is on another server", async () => {
  const tab = await openTab(roster());
  const drain = { type: "announcement", text: "stopping", draining: true };
  const lobby = { type: "room", room: null, players: [], out_of_reach: true };
  for (const [message, shown] of [
    [{ type: "announcement", text: "relayed", relayed: true }, ["relayed"]],
    [{ type: "announcement", text: "over", drain_over: true }, []],
    [lobby, []],
  ]) {
    tab.tell(drain);
    tab.tell(message);
    assert.deepEqual([tab.session.isDraining, texts(tab)], [false, shown]);
  }
  assert.equal(tab.session.roomOutOfReach, roster().room);
});

test("results end the race, though no roster follows", async () => {
  const tab = await openTab(roster());
  tab.tell(roster({ phase: "racing", players: [{ player: "ada", status: "playing" }] }));
  tab.tell({ type: "results", standings: [{ player: "ada", status: "timeout" }] });
  assert.deepEqual([tab.session.room.phase, tab.session.room.isPlaying("ada")], ["waiting", false]);
});
