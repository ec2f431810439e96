// The moves of an attempt and when each was made, for undo and for `restore`. If the board came
// with moves already made, the list holds only the later ones until `history` supplies the rest.

import { cloneBoard, moveTile, OPPOSITE, parsePath } from "./board.js";

/** @import {Board, Direction} from "./board.js" */
/** @typedef {{path: string, gaps_ms: number[], total_ms: number}} Timing As in `history`. */

export class MoveList {
  /** @type {Direction[]} */
  steps = [];
  /** @type {number[]} On the page's clock. */
  #times = [];
  #dealtAt;

  /** @param {number} dealtAt */
  constructor(dealtAt) {
    this.#dealtAt = dealtAt;
  }

  /** When the last move that still stands was made, or else the deal. */
  get lastAt() {
    return this.#times.at(-1) ?? this.#dealtAt;
  }

  /** @param {Direction} step @param {number} now */
  push(step, now) {
    this.steps.push(step);
    this.#times.push(now);
  }

  pop() {
    this.#times.pop();
    return this.steps.pop();
  }

  /**
   * Puts the first moves of a timing before those that are known.
   * @param {Timing} timing @param {number} count @param {number} now
   */
  prepend({ path, gaps_ms, total_ms }, count, now) {
    let at = (this.#dealtAt = now - total_ms);
    this.steps = [...parsePath(path).slice(0, count), ...this.steps];
    this.#times = [...gaps_ms.slice(0, count).map((gap) => (at += gap)), ...this.#times];
  }

  /** @param {Board} board The one that the moves led to. */
  startOf(board) {
    const start = cloneBoard(board);
    for (const step of [...this.steps].reverse()) moveTile(start, OPPOSITE[step]);
    return start;
  }

  /** @param {number | null} now Null ends the time at the last move. @returns {Timing} */
  timing(now) {
    let total = 0;
    const gaps_ms = this.#times.map((at) => {
      const gap = Math.max(0, Math.round(at - this.#dealtAt) - total);
      total += gap;
      return gap;
    });
    const total_ms = now === null ? total : Math.max(total, Math.round(now - this.#dealtAt));
    return { path: this.steps.join(""), gaps_ms, total_ms };
  }
}
