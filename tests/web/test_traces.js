// Plays tests/traces against the page's session. The README there gives the format.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { URLSearchParams } from "node:url";

import { Session } from "../../server/web/state/session.js";

const FOLDER = new URL("../traces/", import.meta.url);
const FOR_THE_RECORDER = ["", "#", "hear", "rival", "await", "restart", "crash"];

// Has a method for each kind of line.
class Player {
  // The page's requests that no line has matched yet.
  sent = [];
  // The page's requests, by their ids in the trace.
  asked = new Map();
  // Each `seq` of the trace that falls within one of the page's requests, which it never sees.
  skipped = [];
  // How many moves of the oldest request in `sent` have been matched.
  matched = 0;

  open(text) {
    const host = {
      dial: () => this.dial(),
      now: () => 0,
      key: {
        recall: () => "",
        keep() {},
        recallName: () => "",
        keepName() {},
        recallErasing: () => false,
      },
      claimSpare: () => null,
      changed() {},
      notify() {},
    };
    const memory = { token: "", address: "", log: [], outcome: {}, loss: "" };
    const address = `/?${new URLSearchParams(JSON.parse(text))}`;
    this.session = new Session(host, { memory, address });
  }

  dial() {
    const send = (text) => this.sent.push(JSON.parse(text));
    return (this.socket = { OPEN: 1, readyState: 1, send, close() {} });
  }

  connect() {
    this.session.connect();
    this.socket.onopen();
  }

  drop() {
    const unlisted = this.sent.filter(({ type }) => type !== "hello" && type !== "ping");
    assert.deepEqual(unlisted, []);
    this.sent = [];
    this.socket.onclose();
  }

  async ask(text) {
    await this.answerGreetings();
    const request = JSON.parse(text);
    if (request.type === "undo") this.session.undo();
    else this.session.send(request);
  }

  async press(arrows) {
    await this.answerGreetings();
    for (const arrow of arrows) {
      this.session.play([arrow]);
      this.session.flush();
    }
  }

  async expect(text) {
    await this.answerGreetings();
    const { status, game } = this.session;
    assert.deepEqual([status, this.sent, game.hasMovesInFlight], ["online", [], false]);
    assert.deepEqual({ tiles: game.board.tiles, moves: game.moves }, JSON.parse(text));
  }

  [">"](text) {
    return this.match(text, true);
  }

  x(text) {
    return this.match(text, false);
  }

  ["<"](text) {
    const message = this.renumber(JSON.parse(text));
    if (message.type === "welcome" || message.type === "hello") this.identity = message;
    if (!("id" in message)) return this.tell(message);
    const request = this.asked.get(message.id);
    // Moves that went as one request get only the last of their replies.
    if (!request) return assert.equal(message.type, "state");
    const { type, seq, moves, solved } = message;
    const isAck = request.brief && type === "state";
    this.tell({ ...(isAck ? { type: "ack", seq, moves, solved } : message), id: request.id });
  }

  async match(text, arrives) {
    await this.answerGreetings();
    const { id, ...wanted } = JSON.parse(text);
    const request = this.sent[0];
    assert.ok(request, "the page has sent nothing");
    const at = this.matched++;
    const isMove = request.type === "move";
    const move = isMove && { path: request.path[at], seq: request.seq + at };
    const actual = { ...request, ...move };
    assert.deepEqual(actual, { ...actual, ...this.renumber(wanted) });
    if (isMove && this.matched < request.path.length) return;
    for (let back = 0; arrives && back < at; back++) this.skipped.push(wanted.seq - back);
    this.asked.set(id, this.sent.shift());
    this.matched = 0;
  }

  renumber(message) {
    const renumbered = { ...message };
    for (const name of ["seq", "start_seq"].filter((name) => name in message))
      renumbered[name] -= this.skipped.filter((seq) => seq < message[name]).length;
    return renumbered;
  }

  async answerGreetings() {
    while (["hello", "ping"].includes(this.sent[0]?.type)) {
      const { type, id } = this.sent.shift();
      const { player, token } = this.identity;
      this.tell(type === "ping" ? { type: "pong", id } : { type, id, player, token });
      await settle();
    }
  }

  tell(message) {
    this.socket.onmessage({ data: JSON.stringify(message) });
  }
}

const names = readdirSync(FOLDER).filter((name) => name.endsWith(".trace"));
assert.ok(names.length > 0);

for (const name of names) {
  test(name, async (context) => {
    // No timer fires: the trace says when to reconnect, and `press` sends each move at once.
    context.mock.method(globalThis, "setTimeout", () => 0);
    const player = new Player();
    const lines = readFileSync(new URL(name, FOLDER), "utf8").trimEnd().split("\n");
    assert.match(lines.at(-1), /^expect /);
    for (const [index, line] of lines.entries()) {
      const [, word, rest] = /^(\S*) ?(.*)/.exec(line);
      try {
        if (!FOR_THE_RECORDER.includes(word)) await player[word](rest);
      } catch (error) {
        throw new Error(`${name}:${index + 1}: ${error.message}`, { cause: error });
      }
      await settle();
    }
  });
}
