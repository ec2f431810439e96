// The position in a replay, which can be set by time or by move.

import { parsePath } from "./board.js";
import { Walk } from "./series.js";

/** @import {ReplayMessage} from "./protocol.js" */

const LONG_LOOK_MS = 2000;
const GLANCE_MS = 800;

export class Playback extends Walk {
  /** Since the deal. */
  ms = 0;
  #steps;
  /** When the board came to have each number of moves. */
  #times = [0];

  /** @param {ReplayMessage} replay */
  constructor(replay) {
    super(replay);
    this.stages = 1 + (replay.upcoming?.length ?? 0);
    this.isContest = Boolean(replay.contest);
    this.#steps = parsePath(replay.path);
    replay.gaps_ms.forEach((gap, index) => this.#times.push(this.#times[index] + gap));
  }

  get length() {
    return this.#steps.length;
  }

  get isOver() {
    return this.moves === this.length;
  }

  /** In practice, the clock starts at the first move. */
  get shownMs() {
    return this.isContest ? this.ms : Math.max(0, this.ms - (this.#times[1] ?? 0));
  }

  /** The time before the first move, if that is worth skipping, or 0. */
  get longLookMs() {
    return this.#times[1] > LONG_LOOK_MS ? this.#times[1] : 0;
  }

  skipLook() {
    this.ms = Math.max(this.ms, this.longLookMs - GLANCE_MS);
  }

  /** @param {number} ms */
  advance(ms) {
    this.ms = Math.min(this.ms + ms, this.#times[this.length]);
    while (this.#times[this.moves + 1] <= this.ms) this.forward(this.#steps[this.moves]);
  }

  /** @param {number} moves From 0 to the length. */
  seek(moves) {
    while (this.moves < moves) this.forward(this.#steps[this.moves]);
    while (this.moves > moves) this.back(this.#steps[this.moves - 1]);
    this.ms = this.#times[moves];
  }
}
