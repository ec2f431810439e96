// The moves and undos that the server has yet to confirm, and the board as it last confirmed it.

import { boardsEqual, cloneBoard, moveTile } from "./board.js";

/** @import {Board, Direction} from "./board.js" */
/**
 * @typedef {{steps: Direction[], gaps?: number[], isUndo?: boolean, next?: Board}} Batch One
 * request. An undo has one step, which is the way that its tile goes back. It has no gaps, and nor
 * have the moves that an earlier release stored. A batch that ends a stage has the next board.
 * @typedef {{confirmed: Board, seq: number, sent: Batch[], unsent: Batch[]}} OutboxCopy
 */

// Far below the server's limit on a request, however long the player went on offline.
const BATCH_MAX_MOVES = 4096;

export class Outbox {
  /** @param {Board} confirmed @param {number} seq @param {Batch[]} sent @param {Batch[]} unsent */
  constructor(confirmed, seq, sent = [], unsent = []) {
    this.confirmed = cloneBoard(confirmed);
    this.seq = seq;
    this.sent = sent;
    this.unsent = unsent;
  }

  /** Every step from the confirmed board to the one on show. */
  get steps() {
    return [...this.sent, ...this.unsent].flatMap(({ steps }) => steps);
  }

  /** The board that those steps lead to, or null if one of them is illegal. */
  get destination() {
    let board = cloneBoard(this.confirmed);
    for (const { steps, next } of [...this.sent, ...this.unsent]) {
      if (!steps.every((step) => moveTile(board, step))) return null;
      if (next) board = cloneBoard(next);
    }
    return board;
  }

  get isEmpty() {
    return this.sent.length + this.unsent.length === 0;
  }

  /** @param {Direction} step @param {number | undefined} gap The time before it. */
  add(step, gap) {
    const last = this.unsent.at(-1);
    const isTimed = gap !== undefined;
    const hasRoom = last && !last.isUndo && !last.next && last.steps.length < BATCH_MAX_MOVES;
    if (hasRoom && isTimed === Boolean(last.gaps)) {
      last.steps.push(step);
      if (isTimed) last.gaps?.push(gap);
    } else this.unsent.push({ steps: [step], gaps: isTimed ? [gap] : undefined });
  }

  /** @param {Direction} step */
  addUndo(step) {
    this.unsent.push({ steps: [step], isUndo: true });
  }

  /** @param {Board} next The last move has solved a stage, and no request may go past that. */
  endStage(next) {
    const last = this.unsent.at(-1) ?? this.sent.at(-1);
    if (last) last.next = cloneBoard(next);
    else this.confirmed = cloneBoard(next);
  }

  /** The next batch to send, with the seq that the board will have when it arrives. */
  take() {
    const batch = this.unsent.shift();
    if (!batch) return null;
    this.sent.push(batch);
    return { ...batch, seq: this.seq + this.sent.length - 1 };
  }

  /** @param {number} seq The server's: every batch before it has arrived. */
  confirm(seq) {
    for (const { steps, next } of this.sent.splice(0, seq - this.seq)) {
      for (const step of steps) moveTile(this.confirmed, step);
      if (next) this.confirmed = cloneBoard(next);
      this.seq++;
    }
  }

  /**
   * Queues again whatever did not arrive.
   * @param {Board & {seq: number}} state
   * @returns {boolean} False if the moves do not lead on from the server's board.
   */
  rewindTo(state) {
    this.confirm(state.seq);
    if (state.seq !== this.seq || !boardsEqual(state, this.confirmed)) return false;
    const batches = [...this.sent.splice(0), ...this.unsent.splice(0)];
    for (const { steps, gaps, isUndo, next } of batches) {
      steps.forEach((step, at) => (isUndo ? this.addUndo(step) : this.add(step, gaps?.[at])));
      if (next) this.endStage(next);
    }
    return true;
  }
}
