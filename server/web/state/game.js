// One attempt at a board: the board that the server has confirmed, plus the moves made since.

import { boardsEqual, cloneBoard, isSolved, moveTile } from "./board.js";

/** @import {Direction} from "./board.js" */
/** @import {BestMessage, GoMessage, MoveRequest, SavedMessage} from "./protocol.js" */
/** @import {SolvedMessage, StateMessage, UnsavedMessage} from "./protocol.js" */
/**
 * @typedef {StateMessage | GoMessage} State
 * @typedef {SavedMessage | UnsavedMessage | BestMessage} Receipt What became of a solve's record.
 * @typedef {{type: "hint" | "solve", steps: Direction[], optimal?: boolean}} Advice It has no steps
 * until the server answers.
 * @typedef {{startSeq?: number, place?: number, assisted?: boolean, result?: string,
 *   reason?: string, totalMs?: number, fastest?: boolean, shortest?: boolean,
 *   unsaved?: "late" | "lost",
 *   par?: {moves: number, optimal: boolean}}} Outcome What the server has said of a solve.
 */

// Far below the server's limit on a request, however long the player went on offline.
const BATCH_MAX_MOVES = 4096;

export class Game {
  /** @type {{seq: number, steps: Direction[]}[]} */
  #sent = [];
  /** @type {Direction[]} */
  #unsent = [];
  #confirmed;
  #seq;
  /** @type {number | null} */
  #startedAt;
  /** @type {number | null} */
  #finalMs;

  /** @param {State} state @param {number} now */
  constructor(state, now) {
    this.board = cloneBoard(state);
    this.moves = state.moves;
    this.solved = state.solved;
    this.stopped = Boolean(state.stopped);
    this.isRace = Boolean(state.race);
    this.seed = state.seed;
    this.shuffle = state.shuffle;
    this.daily = state.daily;
    this.startSeq = state.start_seq;
    /** @type {Outcome} */
    this.outcome = {};
    /** @type {Advice | null} */
    this.advice = null;
    /** @type {{tile: number, direction: Direction} | null} */
    this.lastMove = null;
    this.#confirmed = cloneBoard(state);
    this.#seq = state.seq;
    const hasStarted = this.isRace || state.moves > 0 || state.elapsed_ms > 0;
    this.#startedAt = hasStarted ? now - state.elapsed_ms : null;
    this.#finalMs = this.isOver ? state.elapsed_ms : null;
  }

  get isOver() {
    return this.solved || this.stopped;
  }

  get hasMovesInFlight() {
    return this.#sent.length > 0;
  }

  /** The tile that the advice says to move, or 0. */
  get advisedTile() {
    const step = this.advice?.steps[0];
    return step ? moveTile(cloneBoard(this.board), step) : 0;
  }

  /** @param {Advice["type"]} type @returns {Advice | null} Null if there is no need to ask. */
  awaitAdvice(type) {
    if (this.advice?.type === type || this.advice?.type === "solve") return null;
    return (this.advice = { type, steps: [] });
  }

  /** @param {number} now */
  elapsed(now) {
    return this.#finalMs ?? now - (this.#startedAt ?? now);
  }

  /**
   * Makes those of the moves that are legal, up to a win.
   * @param {Direction[]} steps @param {number} now
   */
  play(steps, now) {
    const before = this.moves;
    for (const direction of steps) {
      const tile = this.isOver ? 0 : moveTile(this.board, direction);
      if (!tile) continue;
      this.#startedAt ??= now;
      this.#unsent.push(direction);
      this.lastMove = { tile, direction };
      if (this.advice?.steps.shift() !== direction || this.advice?.steps.length === 0)
        this.advice = null;
      this.moves++;
      this.solved = isSolved(this.board);
      if (this.solved) this.#finalMs = this.elapsed(now);
    }
    return this.moves > before;
  }

  /** @returns {MoveRequest | null} The next to send. It need not wait for earlier replies. */
  takeBatch() {
    if (this.#unsent.length === 0) return null;
    const seq = this.#seq + this.#sent.length;
    const steps = this.#unsent.splice(0, BATCH_MAX_MOVES);
    this.#sent.push({ seq, steps });
    return { type: "move", path: steps.join(""), seq, start_seq: this.startSeq, brief: true };
  }

  /** @param {number} seq The server's: every batch before it has arrived. */
  confirm(seq) {
    while (this.#sent.length > 0 && this.#sent[0].seq < seq) {
      for (const step of this.#sent[0].steps) moveTile(this.#confirmed, step);
      this.#sent.shift();
      this.#seq++;
    }
  }

  /**
   * After a drop or a refusal, queues again whatever did not arrive.
   * @param {State} state
   * @returns {boolean} False if the server's board is not this game's, which must then give way.
   */
  reconcile(state) {
    if (state.start_seq !== this.startSeq) return false;
    this.confirm(state.seq);
    if (state.stopped || state.seq !== this.#seq || !boardsEqual(state, this.#confirmed))
      return false;
    this.#unsent = [...this.#sent.flatMap((batch) => batch.steps), ...this.#unsent];
    this.#sent = [];
    // A restart of the server turns a race's board into a solo one.
    this.isRace = Boolean(state.race);
    if (state.solved) this.#finalMs = state.elapsed_ms;
    return true;
  }

  /**
   * A phone's clock may stand still while it sleeps.
   * @param {number} elapsedMs @param {number} now
   */
  correctClock(elapsedMs, now) {
    if (elapsedMs > this.elapsed(now) && !this.isOver) this.#startedAt = now - elapsedMs;
  }

  /**
   * The server's time is the one that counts.
   * @param {SolvedMessage} solved
   */
  settle({ elapsed_ms, total_ms, place, assisted, result, reason }) {
    this.#finalMs = elapsed_ms;
    this.outcome = { startSeq: this.startSeq, place, assisted, result, reason, totalMs: total_ms };
  }

  /** @param {Receipt} receipt @returns {boolean} Whether it is for this game's solve. */
  takeReceipt(receipt) {
    if (receipt.result !== this.outcome.result) return false;
    const outcome = (this.outcome = { ...this.outcome });
    if (receipt.type === "unsaved") outcome.unsaved = receipt.lost ? "lost" : "late";
    else delete outcome.unsaved;
    if (receipt.type === "best")
      Object.assign(outcome, { fastest: receipt.fastest, shortest: receipt.shortest });
    return true;
  }

  /** @param {{moves: number, optimal: boolean}} par */
  learnPar({ moves, optimal }) {
    if (this.outcome.startSeq) this.outcome = { ...this.outcome, par: { moves, optimal } };
  }
}
