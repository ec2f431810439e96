// The conversation with the server. It sends the player's moves and commands in order, applies
// what comes back to the model, and rejoins after a drop.

import { roomAddress } from "./address.js";
import { applyMessage } from "./apply.js";
import { parsePath, slideFrom } from "./board.js";
import { InputQueue } from "./input_queue.js";
import { Link, OFFLINE } from "./link.js";
import { Model } from "./model.js";
import { Rejoin } from "./rejoin.js";

/** @import {Board, Direction} from "./board.js" */
/** @import {Reply} from "./link.js" */
/** @import {Memory} from "./model.js" */
/** @import {Message, RecordMessage, Request} from "./protocol.js" */
/**
 * @typedef {object} Host What the session needs of the browser. Tests give their own.
 * @property {() => WebSocket} dial
 * @property {() => number} now
 * @property {{recall(): string, keep(key: string): void}} key The player's, which tabs share.
 * @property {() => void} changed Called when the model should be drawn again.
 * @property {(text: string) => void} notify
 */

const BATCH_MS = 25;
const BRINGS_BOARD = ["new", "restart", "undo", "state"];

/** @type {Message} */
const SWAMPED = { type: "error", code: "busy", message: "The server has yet to answer. Wait." };

export class Session extends Model {
  /** @type {((record: RecordMessage) => void) | null} */
  onRecord = null;
  #host;
  #link;
  #rejoin;
  #queue = new InputQueue();
  #batchTimer = 0;

  /** @param {Host} host @param {Memory} memory @param {string} address The one that was opened. */
  constructor(host, memory, address) {
    super(memory, address);
    this.#host = host;
    this.#link = new Link(host.dial, {
      opened: () => this.#goOnlineAfter(this.#rejoin.afterConnecting()),
      received: (message, request) => this.#receive(message, request),
      closed: () => this.#become("offline"),
    });
    this.#rejoin = new Rejoin(this, this.#link, host);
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
    if (wasOnline) return this.#goOnlineAfter(this.#rejoin.afterNavigating());
    this.#link.close();
    this.connect();
  }

  /** @param {Direction[]} steps */
  play(steps) {
    this.#move(() => steps);
  }

  /** @param {number} cell Its tile slides, with those between it and the gap. */
  slide(cell) {
    this.#move((board) => slideFrom(board, cell));
  }

  /** Sends the moves that are waiting, if the server can take them now. */
  flush() {
    clearTimeout(this.#batchTimer);
    this.#batchTimer = 0;
    if (this.status !== "online" || this.isStalled || this.#queue.isHeld) return;
    for (let batch; (batch = this.game?.takeBatch());) {
      this.#link.ask(batch);
      this.#batchTimer ||= setTimeout(() => this.flush(), BATCH_MS);
    }
  }

  /** @param {Request} request @returns {Promise<Reply>} The reply. */
  query(request) {
    return new Promise((resolve) => {
      if (!this.#queue.take("command", () => resolve(this.#ask(request)))) resolve(SWAMPED);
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

  /**
   * Asks for a hint or a solution. If the player moves before the reply, the reply is not shown.
   * @param {"hint" | "solve"} type
   */
  advise(type) {
    this.#queue.take("move", async () => {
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

  /** @param {string} name */
  async rename(name) {
    const isRenamed = await this.send({ type: "hello", name });
    if (isRenamed) this.memory.name = this.player;
    this.#host.changed();
    return isRenamed;
  }

  /**
   * A lone move is sent at once, so that the server's clock agrees with ours. Moves that follow
   * within BATCH_MS are sent together.
   * @param {(board: Board) => Direction[]} stepsOn
   */
  #move(stepsOn) {
    const isTaken = this.#queue.take("move", () => {
      const game = this.game;
      if (!this.canMove || !game?.play(stepsOn(game.board), this.#host.now())) return;
      if (!this.#batchTimer || game.solved) this.flush();
      this.#host.changed();
    });
    if (!isTaken) this.#host.notify("The server has yet to answer, so that move was not made.");
  }

  /**
   * Sends unsent moves first. Moves made offline wait until rejoining is over, so commands are
   * refused until then: none may overtake a move.
   * @param {Request} request
   */
  async #ask(request) {
    if (this.status !== "online") return OFFLINE;
    if (this.isStalled && BRINGS_BOARD.includes(request.type)) return SWAMPED;
    this.flush();
    const reply = this.#link.ask(request);
    if (BRINGS_BOARD.includes(request.type)) {
      await this.#queue.holdFor(reply);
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

  /** @param {Promise<boolean>} rejoined */
  async #goOnlineAfter(rejoined) {
    if (await rejoined) this.#become("online");
  }

  /** @param {Message} message @param {Request} [request] The one that it answers. */
  #receive(message, request) {
    // These three change nothing that is drawn.
    if (message.type === "pong") return;
    if (message.type === "record") return this.onRecord?.(message);
    if (message.type === "ack") return this.game?.confirm(message.seq);

    const { notice, key, next } = applyMessage(this, message, request, this.#host.now());
    if (key) this.#host.key.keep(key);
    if (notice) this.#host.notify(notice);
    if (next === "recheck_board") this.#recheckBoard();
    if (next === "ask_for_board") this.query({ type: "state" });
    if (next === "drop_queued_moves") this.#queue.dropMoves();
    if (next === "deal") this.dealNext();
    if (next === "close") this.#link.close();
    this.#publish();
  }

  // There is no need to ask while a reply with a board is already on its way.
  #recheckBoard() {
    if (!this.#queue.isHeld) this.#ask({ type: "state" });
  }

  // Until rejoining is over, the address says where to go, not where we are.
  #publish() {
    if (this.status === "online") {
      this.address = this.room ? roomAddress(this.room.code) : this.boardAddress;
      this.memory.address = this.address;
      if (this.room || this.memory.log.length > 0) this.memory.log = this.room?.log ?? [];
      if (this.game) this.memory.outcome = this.game.outcome;
    }
    this.#host.changed();
  }
}
