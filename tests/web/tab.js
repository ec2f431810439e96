// A page's session whose socket, timers and browser are in the hands of a test.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

import { forgetErasedPlayer } from "../../server/web/state/erasure.js";
import { Session } from "../../server/web/state/session.js";

export const TILES = [1, 2, 3, 4, 0, 5, 7, 8, 6];
export const HELLO = { type: "hello", player: "ada", name: "ada", token: "secret" };
export const REFUSAL = { type: "error", code: "bad_token", message: "No." };
export const BUSY = { type: "error", code: "busy", message: "Later." };

export function state(fields) {
  const board = { rows: 3, cols: 3, tiles: TILES, seed: "pizza" };
  return { type: "state", ...board, seq: 1, start_seq: 1, moves: 0, elapsed_ms: 0, ...fields };
}

export function roster(fields) {
  const room = { room: "friday", host: "ada", phase: "waiting", players: [{ player: "ada" }] };
  return { type: "room", ...room, rows: 4, cols: 4, limit_ms: 600000, ...fields };
}

// A session, and the far end of its socket.
export class Tab {
  notices = [];
  key = "";
  now = 0;
  questions = [];
  choice = "no";

  constructor(address, { name = "", key, claimSpare = () => null, ...opening } = {}) {
    this.name = name;
    const host = {
      dial: () => this.dial(),
      now: () => this.now,
      key: key ?? {
        recall: () => this.key,
        keep: (key) => (this.key = key),
        recallName: () => this.name,
        keepName: (name) => (this.name = name),
        recallErasing: () => false,
      },
      erased: forgetErasedPlayer,
      claimSpare,
      changed() {},
      notify: (text) => this.notices.push(text),
      ask: async ({ title }) => this.questions.push(title) && this.choice,
    };
    const memory = { token: "", address: "", log: [], outcome: {}, loss: "" };
    this.session = new Session(host, { memory, address, ...opening });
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
    if (reply.code !== "busy") await this.answer("hello", HELLO);
  }
}

export async function openTab(room, board = state()) {
  const tab = new Tab(room ? "/r/friday" : "/");
  await tab.answer("hello", HELLO);
  if (room) await tab.answer("join", room);
  await tab.answer("new", board);
  await tab.pong();
  assert.equal(tab.session.status, "online");
  return tab;
}

// Node 18's own mock timers lose track of cleared ones.
const timers = new Map();
let timersNow = 0;
let lastTimer = 0;

export function tick(ms) {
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

// Gives the page an empty storage area, as a new tab or a new browser has.
export function clearStorage(area) {
  const methods = {
    getItem: (key) => globalThis[area][key] ?? null,
    setItem: (key, text) => (globalThis[area][key] = text),
    removeItem: (key) => delete globalThis[area][key],
  };
  Object.defineProperty(globalThis, area, { value: Object.create(methods), configurable: true });
}
