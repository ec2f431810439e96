// Racing whoever is online, and the offer of a bot.

import assert from "node:assert/strict";
import { test } from "node:test";

import { BotOffer, onlineLine, raceAnyone } from "../../server/web/state/strangers.js";
import { BUSY, openTab, roster, tick } from "./tab.js";

const READY = { player: "ada", ready: true, connected: true };
const withOthers = (...others) => roster({ public: true, players: [READY, ...others] });

test("the count of those online leaves us out", () => {
  const lines = ["Nobody else is online just now.", "1 other is online.", "2 others are online."];
  assert.deepEqual([1, 2, 3].map(onlineLine), lines);
});

test("racing anyone asks for the board's size, and gets ready only once seated", async () => {
  const tab = await openTab();
  const refused = raceAnyone(tab.session);
  await tab.answer("join", BUSY);
  assert.deepEqual([await refused, tab.types], ["Later.", []]);
  const seated = raceAnyone(tab.session);
  const { any, rows, cols } = await tab.answer("join", roster({ public: true }));
  await tab.answer("ready", withOthers());
  assert.deepEqual([any, rows, cols, await seated], [true, 3, 3, null]);
});

test("a bot is offered after ten seconds alone, until someone comes to race", async () => {
  const tab = await openTab(withOthers());
  const offer = new BotOffer(() => {});
  const isOpenAfter = (message, ms) => {
    tab.tell(message);
    offer.follow(tab.session);
    tick(ms);
    return offer.isOpen;
  };
  assert.equal(isOpenAfter(withOthers(), 9999), false);
  assert.equal(isOpenAfter(withOthers({ player: "eve", connected: true, watch: true }), 1), true);
  assert.equal(isOpenAfter(withOthers({ player: "bob", connected: true }), 10000), false);
  assert.equal(isOpenAfter(withOthers({ player: "bob", connected: false }), 10000), true);
  assert.equal(isOpenAfter(roster({ players: [READY] }), 10000), false);
});
