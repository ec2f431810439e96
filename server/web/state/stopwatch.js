// Times one attempt as the server will: docs/clock.md has the rules. Its times are whole
// milliseconds, so the gaps add up to exactly the time on show.

/**
 * @typedef {{elapsed_ms: number, total_ms?: number, idle_ms?: number, contest?: boolean,
 *   race?: boolean}} Reading As in `state`.
 */

/** @param {Reading} reading @returns The one time that people are shown. */
export function shownTime({ contest, elapsed_ms, total_ms = 0 }) {
  return contest ? Math.max(total_ms, elapsed_ms) : elapsed_ms;
}

export class Stopwatch {
  #seenAt;
  /** @type {number | null} */
  #firstMoveAt;
  /** The next gap runs from here. */
  #lastMoveAt;
  /** @type {number | null} */
  #stoppedAt = null;

  /** @param {Reading & {moves: number}} reading @param {number} at When it came. */
  constructor({ moves, elapsed_ms, total_ms = 0, idle_ms = 0, contest, race }, at) {
    const now = Math.round(at);
    this.isContest = Boolean(contest || race);
    this.#seenAt = now - Math.max(total_ms, elapsed_ms);
    this.#firstMoveAt = race || moves > 0 || elapsed_ms > 0 ? now - elapsed_ms : null;
    this.#lastMoveAt = now - idle_ms;
  }

  get lastMoveAt() {
    return this.#lastMoveAt;
  }

  get isRunning() {
    return this.#stoppedAt === null && (this.isContest || this.#firstMoveAt !== null);
  }

  /** @param {number} at @returns {Required<Omit<Reading, "race">>} */
  read(at) {
    const now = Math.max(Math.round(at), this.#lastMoveAt);
    const end = this.#stoppedAt ?? now;
    return {
      contest: this.isContest,
      elapsed_ms: end - (this.#firstMoveAt ?? end),
      total_ms: end - this.#seenAt,
      idle_ms: now - this.#lastMoveAt,
    };
  }

  /**
   * A key that was pressed before the board came counts as pressed when it came.
   * @param {number} at @returns {number} The gap before this move.
   */
  noteMove(at) {
    const gap = Math.max(0, Math.round(at) - this.#lastMoveAt);
    this.#lastMoveAt += gap;
    this.#firstMoveAt ??= this.#lastMoveAt;
    return gap;
  }

  /** @param {number} at The next gap runs from here. */
  countFrom(at) {
    this.#lastMoveAt = Math.round(at);
  }

  /** @param {number} at */
  stop(at) {
    this.#stoppedAt ??= Math.round(at);
  }

  /** @param {Reading} reading The server's times for a finish, which are the ones that count. */
  settle({ elapsed_ms, total_ms = 0, contest, race }) {
    const end = (this.#stoppedAt ??= this.#lastMoveAt);
    this.isContest = Boolean(contest || race);
    this.#firstMoveAt = end - elapsed_ms;
    this.#seenAt = end - Math.max(total_ms, elapsed_ms);
  }
}
