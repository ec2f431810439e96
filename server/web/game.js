// One attempt at a board: the server's last word, plus the moves that it has yet to confirm.

import { boardsEqual, cloneBoard, isSolved, moveTile } from "./board.js";

/** @import {Direction} from "./board.js" */
/** @import {State} from "./protocol.js" */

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
    /** @type {number | undefined} In a race, once the server has said. */
    this.place = undefined;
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
      this.moves++;
      this.solved = isSolved(this.board);
      if (this.solved) this.#finalMs = this.elapsed(now);
    }
    return this.moves > before;
  }

  /** The next request to send, if any. It need not wait for the replies to earlier ones. */
  takeBatch() {
    if (this.#unsent.length === 0) return null;
    const seq = this.#seq + this.#sent.length;
    const steps = this.#unsent.splice(0, BATCH_MAX_MOVES);
    this.#sent.push({ seq, steps });
    return { type: "move", path: steps.join(""), seq, brief: true };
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
    this.confirm(state.seq);
    if (state.stopped || state.seq !== this.#seq || !boardsEqual(state, this.#confirmed))
      return false;
    this.#unsent = [...this.#sent.flatMap((batch) => batch.steps), ...this.#unsent];
    this.#sent = [];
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
   * @param {{elapsed_ms: number, place?: number}} result
   */
  settle(result) {
    this.#finalMs = result.elapsed_ms;
    this.place = result.place;
  }
}
