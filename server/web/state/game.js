// One attempt at a board: the board that the server has confirmed, plus the moves made since.

import { boardsEqual, cloneBoard, isSolved, moveTile, OPPOSITE, parsePath } from "./board.js";
import { MoveList } from "./move_list.js";
import { Outbox } from "./outbox.js";

/** @import {Direction} from "./board.js" */
/** @import {Timing} from "./move_list.js" */
/** @import {OutboxCopy} from "./outbox.js" */
/** @import {BestMessage, GoMessage, HistoryMessage, MoveRequest} from "./protocol.js" */
/** @import {RecapMessage, SavedMessage, SolvedMessage, StateMessage} from "./protocol.js" */
/** @import {UndoRequest, UnsavedMessage} from "./protocol.js" */
/**
 * @typedef {StateMessage | GoMessage} State
 * @typedef {SavedMessage | UnsavedMessage | BestMessage} Receipt What became of a solve's record.
 * @typedef {{type: "hint" | "solve", steps: Direction[], optimal?: boolean}} Advice It has no steps
 * until the server answers.
 * @typedef {{startSeq?: number, place?: number, assisted?: boolean, result?: string,
 *   reason?: string, totalMs?: number, fastest?: boolean, shortest?: boolean,
 *   saved?: boolean, unsaved?: "late" | "lost" | "budget",
 *   par?: {moves: number, optimal: boolean}}} Outcome What the server has said of a solve.
 * @typedef {{state: Omit<State, "type" | "slides">, outbox: OutboxCopy, timing: Timing,
 *   flags: Pick<Game, "isAssisted" | "isTrySpent" | "isLost" | "wasRace">}} GameCopy A game as
 * plain JSON.
 */

// A game of this many moves is worth offering back when a key discards it.
const LONG_MOVES = 20;

/** @param {{lost: boolean, reason?: string}} unsaved */
export function unsavedKind({ lost, reason }) {
  if (!lost) return "late";
  return reason === "budget" ? "budget" : "lost";
}

export class Game {
  /** @type {Outcome} */
  outcome = {};
  /** @type {Advice | null} */
  advice = null;
  /** @type {{tile: number, direction: Direction} | null} */
  lastMove = null;
  isAssisted = false;
  /** True once a daily puzzle is known not to count, or the player has agreed to that. */
  isTrySpent = false;
  /** True from when the server is found to have lost this game until it has it again. */
  isLost = false;
  /** True if the board has outlasted its race, and goes on alone. */
  wasRace = false;
  #outbox;
  /** @type {number | null} */
  #startedAt;
  /** @type {number | null} */
  #finalMs;

  /** @param {GameCopy["state"]} state @param {number} now */
  constructor(state, now) {
    this.board = cloneBoard(state);
    this.moves = state.moves;
    /** The game as it was when it came to this page. */
    this.arrival = { board: cloneBoard(state), moves: state.moves };
    this.solved = state.solved;
    this.stopped = Boolean(state.stopped);
    this.isRace = Boolean(state.race);
    this.seed = state.seed;
    this.shuffle = state.shuffle;
    this.daily = state.daily;
    this.startSeq = state.start_seq;
    this.moveList = new MoveList(now - state.elapsed_ms);
    this.#outbox = new Outbox(state, state.seq);
    const hasStarted = this.isRace || state.moves > 0 || state.elapsed_ms > 0;
    this.#startedAt = hasStarted ? now - state.elapsed_ms : null;
    this.#finalMs = this.isOver ? state.elapsed_ms : null;
  }

  /**
   * @param {GameCopy} copy @param {number} then When it was made, on the page's clock.
   * @returns {Game | null} Null if the copy is damaged.
   */
  static fromCopy(copy, then) {
    try {
      const { state, outbox, timing, flags } = copy;
      const game = new Game(state, then);
      const { isAssisted, isTrySpent, isLost, wasRace = false } = flags;
      Object.assign(game, { isAssisted, isTrySpent, isLost, wasRace });
      game.#outbox = new Outbox(outbox.confirmed, outbox.seq, outbox.sent, outbox.unsent);
      game.moveList.prepend(timing, state.moves, then);
      const board = cloneBoard(outbox.confirmed);
      const isWhole = board.tiles.length === state.rows * state.cols;
      const isLegal = game.#outbox.steps.every((step) => moveTile(board, step));
      return isWhole && isLegal && boardsEqual(board, game.board) ? game : null;
    } catch {
      return null;
    }
  }

  /** @param {number} now @returns {GameCopy} */
  toCopy(now) {
    const { board, moves, solved, stopped, seed, shuffle, daily, isRace: race } = this;
    const place = { seq: this.#outbox.seq, start_seq: this.startSeq };
    const facts = { moves, solved, stopped, seed, shuffle, daily, race };
    const { isAssisted, isTrySpent, isLost, wasRace } = this;
    return {
      state: { ...board, ...facts, ...place, elapsed_ms: this.elapsed(now) },
      outbox: this.#outbox,
      timing: this.moveList.timing(now),
      flags: { isAssisted, isTrySpent, isLost, wasRace },
    };
  }

  get isOver() {
    return this.solved || this.stopped;
  }

  get isLong() {
    return !this.isOver && this.moves >= LONG_MOVES;
  }

  get hasMovesInFlight() {
    return this.#outbox.sent.length > 0;
  }

  /** Whether the page holds moves that the server may not. */
  get isAheadOfServer() {
    return this.isLost || !this.#outbox.isEmpty;
  }

  get unconfirmedMoves() {
    return this.#outbox.steps.length;
  }

  get hasAllMoves() {
    return this.moveList.steps.length === this.moves;
  }

  /** Whether the player would lose anything if the server forgot this game. */
  get isWorthKeeping() {
    if (!this.solved) return !this.stopped && this.moves > 0;
    const { startSeq, result, saved } = this.outcome;
    return this.hasAllMoves && (!startSeq || Boolean(result && !saved));
  }

  /** @param {number} date In Unix milliseconds. */
  isPastDaily(date) {
    return this.daily !== undefined && this.daily < new Date(date).toISOString().slice(0, 10);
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
      if (this.isOver || !this.#slide(direction)) continue;
      this.#startedAt ??= now;
      this.#outbox.add(direction);
      this.moveList.push(direction, now);
      this.moves++;
      this.solved = isSolved(this.board);
      if (this.solved) this.#finalMs = this.elapsed(now);
    }
    return this.moves > before;
  }

  /** @returns {boolean} False if there is no known move to take back. */
  undo() {
    const last = !this.isOver && !this.isRace && this.moveList.pop();
    if (!last) return false;
    this.#slide(OPPOSITE[last]);
    this.#outbox.add(OPPOSITE[last], true);
    this.moves--;
    return true;
  }

  /** @param {Direction} direction */
  #slide(direction) {
    const tile = moveTile(this.board, direction);
    if (!tile) return false;
    this.lastMove = { tile, direction };
    if (this.advice?.steps.shift() !== direction || this.advice?.steps.length === 0)
      this.advice = null;
    return true;
  }

  /**
   * Ends the game on this page alone, so that the server's next board replaces it.
   * @param {number} now
   */
  stop(now) {
    this.#finalMs = this.elapsed(now);
    this.stopped = true;
    this.isLost = false;
    this.clearOutbox();
  }

  /** @returns {MoveRequest | UndoRequest | null} It need not wait for earlier replies. */
  takeBatch() {
    const batch = !this.isLost && this.#outbox.take();
    if (!batch) return null;
    const place = { seq: batch.seq, start_seq: this.startSeq };
    if (batch.isUndo) return { type: "undo", ...place };
    return { type: "move", path: batch.steps.join(""), ...place, brief: true };
  }

  /** @param {number} seq The server's: every batch before it has arrived. */
  confirm(seq) {
    this.#outbox.confirm(seq);
  }

  /**
   * After a drop or a refusal, queues again whatever did not arrive.
   * @param {State} state
   * @returns {boolean} False if the server's board is not this game's, which must then give way.
   */
  reconcile(state) {
    if (state.start_seq !== this.startSeq || this.stopped) return false;
    if (!this.#outbox.rewindTo(state) || state.stopped) return false;
    this.#follow(state);
    return true;
  }

  /** Forgets the unconfirmed moves, as when a `restore` carries them all. */
  clearOutbox() {
    this.#outbox = new Outbox(this.board, this.#outbox.seq);
  }

  /**
   * Takes the reply to `restore`. Moves made since that was sent follow it.
   * @param {State} state @returns {boolean} As for `reconcile`.
   */
  takeRestored(state) {
    if (!boardsEqual(state, this.#outbox.confirmed)) return false;
    this.#outbox.seq = state.seq;
    this.startSeq = state.start_seq;
    this.isTrySpent = true;
    this.#follow(state);
    return true;
  }

  /** @param {State} state A restart of the server turns a race's board into a solo one. */
  #follow(state) {
    this.isLost = false;
    this.wasRace ||= this.isRace && !state.race && !this.outcome.place;
    this.isRace = Boolean(state.race);
    this.seed = state.seed;
    if (state.solved) this.#finalMs = state.elapsed_ms;
  }

  /** @param {HistoryMessage} past @param {number} now @returns Whether it is this game's. */
  learnHistory(past, now) {
    const missing = this.moves - this.moveList.steps.length;
    const steps = parsePath(past.path).slice(0, missing);
    const board = cloneBoard(past);
    for (const step of steps) moveTile(board, step);
    // The history may be of a board that has been replaced since it was asked for.
    const known = this.moveList.startOf(this.board);
    if (steps.length < missing || !boardsEqual(board, known)) return false;
    this.moveList.prepend(past, missing, now);
    this.isAssisted ||= past.assisted;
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
   * @param {SolvedMessage | RecapMessage} message
   */
  settle(message) {
    const { elapsed_ms, total_ms, place, assisted, result, reason } = message;
    const facts = { startSeq: this.startSeq, place, assisted, result, reason, totalMs: total_ms };
    this.#finalMs = elapsed_ms;
    this.outcome = { ...this.outcome, ...facts };
    if (message.type !== "recap") return;
    const { saved, fastest, shortest, par, optimal = false } = message;
    this.outcome.fastest ||= fastest;
    this.outcome.shortest ||= shortest;
    if (saved) Object.assign(this.outcome, { saved, unsaved: undefined });
    if (par !== undefined) this.learnPar({ moves: par, optimal });
  }

  /** @param {Receipt} receipt @returns {boolean} Whether it is for this game's solve. */
  takeReceipt(receipt) {
    if (receipt.result !== this.outcome.result) return false;
    const outcome = (this.outcome = { ...this.outcome });
    outcome.saved = receipt.type !== "unsaved";
    if (receipt.type === "unsaved") outcome.unsaved = unsavedKind(receipt);
    else delete outcome.unsaved;
    if (receipt.type === "saved") outcome.reason = receipt.reason ?? outcome.reason;
    if (receipt.type === "best")
      Object.assign(outcome, { fastest: receipt.fastest, shortest: receipt.shortest });
    return true;
  }

  /** @param {{moves: number, optimal: boolean}} par */
  learnPar({ moves, optimal }) {
    if (this.outcome.startSeq) this.outcome = { ...this.outcome, par: { moves, optimal } };
  }
}
