// Marathons and relays, which are several boards in a row on one clock. Each board is a stage.

import { cloneBoard, isSolved, moveTile, OPPOSITE, solvedBoard } from "./board.js";

/** @import {Board, Direction} from "./board.js" */
/**
 * @typedef {{marathon?: number, relay?: boolean}} Series It has neither for a single board.
 * @typedef {Series & {rows: number, cols: number}} Kind What has a leaderboard of its own. The size
 * is that of the first stage.
 * @typedef {{stage?: number, stages?: number, upcoming?: Board[], stageBegan?: number}} Staged As
 * in `state`. Only the page's own copy of a game has `stageBegan`.
 */

/** @param {Series | null | undefined} source @returns {Series} Its fields for a request. */
export function seriesOf(source) {
  if (source?.relay) return { relay: true };
  return source?.marathon ? { marathon: source.marathon } : {};
}

/** @param {Series} source */
export function isSeries({ marathon, relay }) {
  return Boolean(marathon || relay);
}

/** @param {Kind & {stage?: number}} source With a stage, its size is that stage's. @returns {Kind} */
export function boardsOf(source) {
  const shrunk = source.relay ? (source.stage ?? 1) - 1 : 0;
  return { rows: source.rows + shrunk, cols: source.cols + shrunk, ...seriesOf(source) };
}

/** How far an attempt has come, and the boards that the server has sent ahead. */
export class Course {
  /** @param {Staged} state */
  constructor({ stage = 1, stages = 1, upcoming = [], stageBegan = 0 }) {
    this.stage = stage;
    this.stages = stages;
    this.upcoming = upcoming;
    /** How many moves had been made when this stage began, or 0 until that is known. */
    this.stageBegan = stageBegan;
  }

  get isAtLast() {
    return this.stage === this.stages;
  }

  /**
   * The server is usually at this stage or an earlier one. It is one ahead only if the page has
   * run out of boards, and so has made no move on that one.
   * @param {Board & Staged} state
   */
  learn({ stage = 1, upcoming = [], ...board }) {
    const ahead = stage > this.stage + 1 ? [] : [board, ...upcoming].slice(this.stage + 1 - stage);
    this.upcoming = [...this.upcoming, ...ahead.slice(this.upcoming.length).map(cloneBoard)];
  }

  /** @param {number} moves So far. @returns {Board | null} The next board, if it has come. */
  advance(moves) {
    const [next, ...rest] = this.upcoming;
    if (!next) return null;
    this.stage++;
    this.upcoming = rest;
    this.stageBegan = moves;
    return cloneBoard(next);
  }
}

/** Follows a path that is already known through its boards, in either direction. */
export class Walk {
  moves = 0;
  /** How many moves had been made when each stage so far began. */
  #beginnings = [0];
  #boards;

  /** @param {Board & Staged} first */
  constructor(first) {
    this.#boards = [first, ...(first.upcoming ?? [])];
    this.board = cloneBoard(first);
  }

  get stage() {
    return this.#beginnings.length;
  }

  get stageBegan() {
    return this.#beginnings[this.stage - 1];
  }

  /** @param {Direction} step */
  forward(step) {
    moveTile(this.board, step);
    this.moves++;
    const next = this.#boards[this.stage];
    if (!next || !isSolved(this.board)) return;
    this.board = cloneBoard(next);
    this.#beginnings.push(this.moves);
  }

  /** @param {Direction} step The last one that was made. */
  back(step) {
    if (this.moves === this.stageBegan) {
      this.#beginnings.pop();
      const { rows, cols } = this.#boards[this.stage - 1];
      this.board = solvedBoard(rows, cols);
    }
    moveTile(this.board, OPPOSITE[step]);
    this.moves--;
  }
}
