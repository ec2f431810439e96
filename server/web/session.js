// The player's side of the conversation: who they are, their game and their room, kept across
// drops and reloads. It touches no DOM; views read it, and are told when to look again.

import { boardAddress, roomAddress, roomOf } from "./address.js";
import { parsePath, slideFrom } from "./board.js";
import { Game } from "./game.js";
import { Greeting } from "./greeting.js";
import { Link, OFFLINE } from "./link.js";
import { Room } from "./room.js";
import { receiptNotice } from "./standing.js";
import { Turns } from "./turns.js";

/** @import {Direction} from "./board.js" */
/** @import {Outcome} from "./game.js" */
/** @import {Board, Message, Receipt, Replay, Request, Roster, State} from "./protocol.js" */
/** @import {Line} from "./room.js" */
/**
 * @typedef {object} Memory Lasts a reload. Its values are replaced, never changed in place.
 * @property {string} token
 * @property {string} address The one that the token's session shows; empty until it shows any.
 * @property {string} name
 * @property {Line[]} log Of the room at that address.
 * @property {Outcome} outcome Of the session's last solve.
 *
 * @typedef {object} Host
 * @property {() => WebSocket} dial
 * @property {() => number} now
 * @property {{recall(): string, keep(key: string): void}} key The player's, which tabs share.
 * @property {() => void} changed
 * @property {(text: string) => void} notify
 */

const BATCH_MS = 25;
const BRINGS_BOARD = ["new", "restart", "undo", "state"];

/** @type {Message} */
const SWAMPED = { type: "error", code: "busy", message: "The server has yet to answer. Wait." };

export class Session {
  /** @type {"connecting" | "online" | "offline" | "elsewhere"} */
  status = "connecting";
  /** Our room is out of the server's reach, so moves wait for the next `state`. */
  isStalled = false;
  player = "";
  /** @type {Game | null} */
  game = null;
  /** @type {Room | null} */
  room = null;
  /** @type {((record: Replay) => void) | null} */
  onRecord = null;
  #host;
  #link;
  #greeting;
  #turns = new Turns();
  #boardAddress = "/";
  #batchTimer = 0;

  /** @param {Host} host @param {Memory} memory @param {string} address The one that was opened. */
  constructor(host, memory, address) {
    this.#host = host;
    this.memory = memory;
    this.address = address;
    if (!roomOf(address)) this.#boardAddress = address;
    this.#link = new Link(host.dial, {
      opened: () => this.#arrive(this.#greeting.greet()),
      received: (message, request) => this.#receive(message, request),
      closed: () => this.#become("offline"),
    });
    this.#greeting = new Greeting(this, this.#link, host);
  }

  connect() {
    this.#link.connect();
  }

  disconnect() {
    this.flush();
    this.#link.close();
  }

  /** @param {string} address Where Back or Forward has led. */
  visit(address) {
    if (address === this.address) return;
    const wasOnline = this.status === "online";
    this.flush();
    this.address = address;
    this.#become("connecting");
    if (wasOnline) return this.#arrive(this.#greeting.travel());
    this.#link.close();
    this.connect();
  }

  get isRacing() {
    return Boolean(this.room?.phase === "racing" && this.game?.isRace && !this.game.isOver);
  }

  get isWatching() {
    return this.room?.phase === "racing" && (this.room.member(this.player)?.watch ?? true);
  }

  get canMove() {
    const isHidden = this.room?.phase === "countdown" || this.isWatching || this.room?.results;
    return this.game?.isOver === false && !isHidden && this.status !== "elsewhere";
  }

  /** The request for another board like this one, or like the room's. */
  get nextDeal() {
    const like =
      this.room?.roster ?? (this.game && { ...this.game.board, shuffle: this.game.shuffle });
    return { type: "new", rows: like?.rows, cols: like?.cols, shuffle: like?.shuffle };
  }

  /** @param {Direction[]} steps */
  play(steps) {
    this.#move(() => steps);
  }

  /** @param {number} cell Its tile slides, with those between it and the gap. */
  slide(cell) {
    this.#move((board) => slideFrom(board, cell));
  }

  flush() {
    clearTimeout(this.#batchTimer);
    this.#batchTimer = 0;
    if (this.status !== "online" || this.isStalled || this.#turns.isHeld) return;
    for (let batch; (batch = this.game?.takeBatch());) {
      this.#link.ask(batch);
      this.#batchTimer ||= setTimeout(() => this.flush(), BATCH_MS);
    }
  }

  /** @param {Request} request @returns {Promise<Message>} The reply. */
  query(request) {
    return new Promise((resolve) => {
      if (!this.#turns.take("command", () => resolve(this.#ask(request)))) resolve(SWAMPED);
    });
  }

  /** @param {Request} request @returns {Promise<string | null>} Why it was refused, if it was. */
  async attempt(request) {
    const reply = await this.query(request);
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

  dealNext() {
    return this.send(this.nextDeal);
  }

  /** Only the first attempt ranks, so one that is under way is left alone. */
  dealDaily() {
    const { game } = this;
    if (game?.daily && game.moves > 0 && !game.isOver) return;
    this.send({ type: "new", rows: game?.board.rows, cols: game?.board.cols, daily: true });
  }

  /**
   * The reply fills in advice that the game lets go of at a move, so a late one is never shown.
   * @param {"hint" | "solve"} type
   */
  advise(type) {
    this.#turns.take("move", async () => {
      const advice = this.canMove && this.game?.awaitAdvice(type);
      if (!advice) return;
      this.#host.changed();
      const reply = await this.#ask({ type });
      if (reply.type === "error") this.#host.notify(reply.message);
      if (reply.type === "hint") advice.steps = parsePath(reply.dir[0]);
      if (reply.type === "solution")
        Object.assign(advice, { steps: parsePath(reply.path), optimal: reply.optimal });
      if (this.game?.advice === advice && advice.steps.length === 0) this.game.advice = null;
      this.#host.changed();
    });
  }

  /** Makes a room whose races are like the board in play. */
  async openRoom() {
    const setup = { ...this.nextDeal, type: "setup" };
    if (!(await this.send({ type: "join" })) || !(await this.send(setup))) return false;
    return !this.game?.isOver || this.dealNext();
  }

  /** @param {string} level */
  async raceBot(level) {
    if ((await this.openRoom()) && (await this.send({ type: "bot", level })))
      await this.send({ type: "ready" });
  }

  /** @param {string} name */
  async rename(name) {
    const isRenamed = await this.send({ type: "hello", name });
    if (isRenamed) this.memory.name = this.player;
    this.#host.changed();
    return isRenamed;
  }

  async forfeit() {
    if (await this.send({ type: "forfeit" })) this.send({ type: "state" });
  }

  /**
   * A lone move leaves at once, so that the server's clock agrees with ours.
   * @param {(board: Board) => Direction[]} stepsOn
   */
  #move(stepsOn) {
    const isTaken = this.#turns.take("move", () => {
      const game = this.game;
      if (!this.canMove || !game?.play(stepsOn(game.board), this.#host.now())) return;
      if (!this.#batchTimer || game.solved) this.flush();
      this.#host.changed();
    });
    if (!isTaken) this.#host.notify("The server has yet to answer, so that move was not made.");
  }

  /**
   * Moves go first. Those made offline wait for the greeting's end, so no command may leave sooner.
   * @param {Request} request
   */
  async #ask(request) {
    if (this.status !== "online") return OFFLINE;
    if (this.isStalled && BRINGS_BOARD.includes(request.type)) return SWAMPED;
    this.flush();
    const reply = this.#link.ask(request);
    if (BRINGS_BOARD.includes(request.type)) {
      await this.#turns.holdFor(reply);
      this.flush();
    }
    return reply;
  }

  /** @param {Session["status"]} status */
  #become(status) {
    this.status = status;
    this.isStalled = false;
    this.flush();
    this.#publish();
  }

  /** @param {Promise<boolean>} journey */
  async #arrive(journey) {
    if (await journey) this.#become("online");
  }

  /** @param {Message} message @param {Request} [request] */
  #receive(message, request) {
    switch (message.type) {
      case "pong":
        return;
      case "record":
        return this.onRecord?.(message);
      case "ack":
        return this.game?.confirm(message.seq);
      case "hello":
        this.player = message.player;
        this.memory.token = message.token;
        this.memory.name &&= message.player;
        if (message.key) this.#host.key.keep(message.key);
        if (message.note) this.#host.notify(message.note);
        break;
      case "state":
      case "go":
        if (!message.watch) this.#takeState(message, request);
        break;
      case "solved":
        if (message.player === this.player && this.game?.solved) this.game.settle(message);
        break;
      case "par":
        this.game?.learnPar(message);
        break;
      case "saved":
      case "unsaved":
      case "best":
        this.#takeReceipt(message);
        break;
      case "room":
        this.#takeRoster(message);
        break;
      case "results":
        if (this.game?.isRace && !this.game.isOver) this.#recheckBoard();
        break;
      case "error":
        if (message.code === "busy" && (request?.type === "move" || request?.type === "state"))
          this.isStalled = true;
        else if (request?.type === "move" && request.start_seq === this.game?.startSeq)
          this.#recheckBoard();
        break;
      case "bye":
        if (message.reason !== "resumed") return this.#host.notify(message.message);
        this.#link.close();
        this.status = "elsewhere";
    }
    this.room?.hear(message, this.#host.now());
    this.#publish();
  }

  // If a board is on its way, that one will do.
  #recheckBoard() {
    if (!this.#turns.isHeld) this.#ask({ type: "state" });
  }

  /** @param {State & {type: string}} state @param {Request} [request] */
  #takeState(state, request) {
    const now = this.#host.now();
    const isReport = state.type === "state" && (!request || request.type === "state");
    this.isStalled = false;
    if (isReport && !request && this.#mayCrossMoves(state)) {
      this.query({ type: "state" });
      return;
    }
    if (state.type === "go") this.#turns.dropMoves();
    if (isReport && this.game?.reconcile(state)) this.game.correctClock(state.elapsed_ms, now);
    else this.game = new Game(state, now);
    if (state.solved && this.memory.outcome.startSeq === state.start_seq)
      this.game.outcome = this.memory.outcome;
    if (this.room && !isReport) this.room.results = null;
    this.#boardAddress = boardAddress(state) ?? this.#boardAddress;
    this.#greeting.hasServerBoard = true;
  }

  /**
   * Only a `state` that we ask for comes behind every move that we have sent.
   * @param {State} state One that came unasked.
   */
  #mayCrossMoves({ start_seq, stopped }) {
    const { game, status } = this;
    if (status !== "online" || stopped || !game) return false;
    return game.startSeq === start_seq && game.hasMovesInFlight;
  }

  /** @param {Receipt} receipt It may come when the next board has been dealt. */
  #takeReceipt(receipt) {
    const notice = !this.game?.takeReceipt(receipt) && receiptNotice(receipt);
    if (notice) this.#host.notify(notice);
  }

  /** @param {Roster} roster */
  #takeRoster(roster) {
    if (roster.room !== null) {
      if (roster.room === this.room?.code) return;
      this.room = new Room(roster.room, roster, this.#greeting.logAt(roomAddress(roster.room)));
      return;
    }
    const hasLeft = this.room && this.status === "online";
    const wasStalled = this.isStalled;
    this.room = null;
    this.isStalled = false;
    if (hasLeft && roster.note) this.#host.notify(roster.note);
    if (hasLeft && this.game?.isRace) this.dealNext();
    else if (wasStalled) this.#recheckBoard();
  }

  // Until the greeting is over, the address says where to go, not where we are.
  #publish() {
    if (this.status === "online") {
      this.address = this.room ? roomAddress(this.room.code) : this.#boardAddress;
      this.memory.address = this.address;
      if (this.room || this.memory.log.length > 0) this.memory.log = this.room?.log ?? [];
      if (this.game) this.memory.outcome = this.game.outcome;
    }
    this.#host.changed();
  }
}
