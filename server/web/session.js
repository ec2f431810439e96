// The player's side of the conversation: who they are, their game and their room, kept across
// drops and reloads. It touches no DOM; views read it, and are told when to look again.

import { boardAddress, dealOf, roomAddress, roomOf } from "./address.js";
import { Game } from "./game.js";
import { Link } from "./link.js";
import { Room } from "./room.js";

/** @import {Direction} from "./board.js" */
/** @import {Message, Request, Roster, State} from "./protocol.js" */
/**
 * @typedef {{token: string, address: string, name: string, watch: boolean}} Memory Lasts a reload.
 * @typedef {object} Host
 * @property {() => WebSocket} dial
 * @property {() => number} now
 * @property {() => void} changed
 * @property {(text: string) => void} notify
 */

const BATCH_MS = 25;

export class Session {
  /** @type {"connecting" | "online" | "offline" | "elsewhere"} */
  status = "connecting";
  player = "";
  /** @type {Game | null} */
  game = null;
  /** @type {Room | null} */
  room = null;
  #host;
  #link;
  #boardAddress = "/";
  #hasServerBoard = false;
  #boardsAwaited = 0;
  #batchTimer = 0;

  /** @param {Host} host @param {Memory} memory @param {string} address The one that was opened. */
  constructor(host, memory, address) {
    this.#host = host;
    this.memory = memory;
    this.address = address;
    if (!roomOf(address)) this.#boardAddress = address;
    this.#link = new Link(host.dial, {
      opened: () => this.#greet(),
      received: (message, request) => this.#receive(message, request),
      closed: () => this.#become("offline"),
    });
  }

  connect() {
    this.#link.connect();
  }

  get isRacing() {
    return Boolean(this.room?.phase === "racing" && this.game?.isRace && !this.game.isOver);
  }

  get isWatching() {
    return this.room?.phase === "racing" && (this.room.member(this.player)?.watch ?? true);
  }

  get canMove() {
    const isHidden = this.room?.phase === "countdown" || this.isWatching || this.room?.results;
    return (
      this.game?.isOver === false &&
      !isHidden &&
      !this.#boardsAwaited &&
      this.status !== "elsewhere"
    );
  }

  /**
   * A lone move leaves at once, so that the server's clock agrees with ours.
   * @param {Direction[]} steps
   */
  play(steps) {
    if (!this.canMove || !this.game?.play(steps, this.#host.now())) return;
    if (!this.#batchTimer || this.game.solved) this.flush();
    this.#host.changed();
  }

  flush() {
    clearTimeout(this.#batchTimer);
    this.#batchTimer = 0;
    if (this.status !== "online" || this.#boardsAwaited) return;
    for (let batch; (batch = this.game?.takeBatch());) {
      this.#link.ask(batch);
      this.#batchTimer ||= setTimeout(() => this.flush(), BATCH_MS);
    }
  }

  /** @param {Request} request @returns {Promise<string | null>} Why it was refused, if it was. */
  async attempt(request) {
    this.flush();
    const bringsBoard = Number(["new", "restart", "undo", "state"].includes(request.type));
    this.#boardsAwaited += bringsBoard;
    const reply = await this.#link.ask(request);
    this.#boardsAwaited -= bringsBoard;
    this.flush();
    return reply.type === "error" ? reply.message : null;
  }

  /**
   * As `attempt`, but tells the player of a refusal.
   * @param {Request} request
   */
  async send(request) {
    const refusal = await this.attempt(request);
    if (refusal) this.#host.notify(refusal);
    return !refusal;
  }

  /** Another board like this one, or like the room's. */
  dealNext() {
    const like =
      this.room?.roster ?? (this.game && { ...this.game.board, shuffle: this.game.shuffle });
    return this.send({ type: "new", rows: like?.rows, cols: like?.cols, shuffle: like?.shuffle });
  }

  /** Makes a room whose races are like the board in play. */
  async openRoom() {
    const game = this.game;
    this.memory.watch = false;
    if (!(await this.send({ type: "join" }))) return false;
    if (game)
      this.send({
        type: "setup",
        rows: game.board.rows,
        cols: game.board.cols,
        shuffle: game.shuffle,
      });
    return true;
  }

  /** @param {boolean} watch */
  async setWatching(watch) {
    if (await this.send({ type: "join", room: this.room?.code, watch })) this.memory.watch = watch;
    this.#host.changed();
  }

  /** @param {string} name */
  async rename(name) {
    if (await this.send({ type: "hello", name })) this.memory.name = name;
    this.#host.changed();
  }

  async forfeit() {
    if (await this.send({ type: "forfeit" })) this.send({ type: "state" });
  }

  /** @param {Session["status"]} status */
  #become(status) {
    this.status = status;
    this.flush();
    this.#host.changed();
  }

  async #greet() {
    const { token, name } = this.memory;
    const isSamePage = this.memory.address === this.address;
    this.#hasServerBoard = false;
    let isResumed = false;
    if (token) {
      const resumed = this.#link.ask({ type: "resume", token });
      // The reply to this follows all that a resume brings.
      if ((await this.#link.ask({ type: "ping" })).type === "error") return;
      isResumed = (await resumed).type === "hello";
    }
    if (!isResumed) {
      this.room = null;
      this.#link.ask({ type: "hello", lobby: false });
      if (name) this.#link.ask({ type: "hello", name });
    }
    await this.#followAddress(isResumed && isSamePage);
    if ((await this.#link.ask({ type: "ping" })).type === "error") return;
    this.#become("online");
    this.#updateAddress();
  }

  /**
   * @param {boolean} isAsLeft Whether the server still has the session that this address showed.
   */
  async #followAddress(isAsLeft) {
    const room = roomOf(this.address);
    if (room && !isAsLeft) await this.send({ type: "join", room, watch: this.memory.watch });
    else if (room && !this.room) this.#host.notify("You are no longer in the room.");
    else if (!room && this.room && !isAsLeft) await this.send({ type: "leave" });
    const isRaceLeft = this.game?.isRace && !this.room;
    if (this.#hasServerBoard && (isAsLeft || room) && !isRaceLeft) return;

    const lost = this.#hasServerBoard ? null : this.game;
    if (lost && lost.moves > 0 && !lost.isOver && !lost.isRace) {
      this.#host.notify(
        "The server no longer had your game, so it goes on from here as a new one.",
      );
      await this.send({ type: "new", ...lost.board });
    } else if (room || !(await this.send({ type: "new", ...dealOf(this.address) }))) {
      await this.dealNext();
    }
  }

  /** @param {Message} message @param {Request} [request] */
  #receive(message, request) {
    switch (message.type) {
      case "pong":
        return;
      case "ack":
        return this.game?.confirm(message.seq);
      case "hello":
        this.player = message.player;
        this.memory.token = message.token;
        if (message.note) this.#host.notify(message.note);
        break;
      case "state":
      case "go":
        if (!message.watch) this.#takeState(message, request);
        break;
      case "solved":
        if (message.player === this.player && this.game?.solved) this.game.settle(message);
        break;
      case "room":
        this.#takeRoster(message);
        break;
      case "results":
        if (this.game?.isRace && !this.game.isOver) this.send({ type: "state" });
        break;
      case "error":
        if (request?.type === "move" && !this.#boardsAwaited) this.send({ type: "state" });
        break;
      case "bye":
        if (message.reason !== "resumed") return this.#host.notify(message.message);
        this.#link.close();
        this.status = "elsewhere";
    }
    this.room?.hear(message, this.#host.now());
    this.#updateAddress();
  }

  /** @param {State & {type: string}} state @param {Request} [request] */
  #takeState(state, request) {
    const now = this.#host.now();
    const isReport = state.type === "state" && (!request || request.type === "state");
    if (isReport && this.game?.reconcile(state)) this.game.correctClock(state.elapsed_ms, now);
    else this.game = new Game(state, now);
    if (this.room && !isReport) this.room.results = null;
    this.#boardAddress = boardAddress(state) ?? this.#boardAddress;
    this.#hasServerBoard = true;
  }

  /** @param {Roster} roster */
  #takeRoster(roster) {
    if (roster.room !== null) {
      if (roster.room !== this.room?.code) this.room = new Room(roster.room, roster);
      return;
    }
    const hasLeft = this.room && this.status === "online";
    this.room = null;
    if (hasLeft && roster.note) this.#host.notify(roster.note);
    if (hasLeft && this.game?.isRace) this.dealNext();
  }

  // Until the greeting is over, the address says where to go, not where we are.
  #updateAddress() {
    if (this.status === "online") {
      this.address = this.room ? roomAddress(this.room.code) : this.#boardAddress;
      this.memory.address = this.address;
    }
    this.#host.changed();
  }
}
