// The one rule that moves a board, so that a move is drawn before the server confirms it.
// tests/web holds it to common/board.c.

/** @typedef {{rows: number, cols: number, tiles: number[]}} Board Row by row; 0 is the gap. */
/** @typedef {"U" | "D" | "L" | "R"} Direction The way the tile goes. */

/** @type {Record<Direction, Direction>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

// Where the tile that goes each way lies, seen from the gap.
const SOURCES = { U: [1, 0], D: [-1, 0], L: [0, 1], R: [0, -1] };

/** @param {Board} board @returns {Board} */
export function cloneBoard({ rows, cols, tiles }) {
  return { rows, cols, tiles: [...tiles] };
}

/** @param {number} rows @param {number} cols @returns {Board} */
export function solvedBoard(rows, cols) {
  const cells = rows * cols;
  return { rows, cols, tiles: Array.from({ length: cells }, (_, cell) => (cell + 1) % cells) };
}

/** @param {Board} one @param {Board} other */
export function boardsEqual(one, other) {
  return one.cols === other.cols && one.tiles.join() === other.tiles.join();
}

/** @param {Board} board */
export function isSolved({ tiles }) {
  return tiles.every((tile, cell) => tile === (cell + 1) % tiles.length);
}

/** @param {{cols: number}} board @param {number} cell */
export function placeOf({ cols }, cell) {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

/**
 * @param {Board} board @param {Direction} direction
 * @returns {number} The tile that moved, or 0 if none can go that way.
 */
export function moveTile(board, direction) {
  const gap = board.tiles.indexOf(0);
  const from = placeOf(board, gap);
  const row = from.row + SOURCES[direction][0];
  const col = from.col + SOURCES[direction][1];
  if (row < 0 || row >= board.rows || col < 0 || col >= board.cols) return 0;
  board.tiles[gap] = board.tiles[row * board.cols + col];
  board.tiles[row * board.cols + col] = 0;
  return board.tiles[gap];
}

/**
 * The moves that slide the tile at `cell` and those before it, if it is in line with the gap.
 * @param {Board} board @param {number} cell @returns {Direction[]}
 */
export function slideFrom(board, cell) {
  const gap = placeOf(board, board.tiles.indexOf(0));
  const { row, col } = placeOf(board, cell);
  if (row === gap.row) return Array(Math.abs(col - gap.col)).fill(col > gap.col ? "L" : "R");
  if (col === gap.col) return Array(Math.abs(row - gap.row)).fill(row > gap.row ? "U" : "D");
  return [];
}

/** @param {string} path As the server writes one: R2ULD. @returns {Direction[]} */
export function parsePath(path) {
  const runs = [...path.toUpperCase().matchAll(/([UDLR])(\d*)/g)];
  return runs.flatMap(([, letter, count]) => Array(Number(count || 1)).fill(letter));
}

/** @param {Board} board @returns {number[][]} */
export function rowsOf({ rows, cols, tiles }) {
  return Array.from({ length: rows }, (_, row) => tiles.slice(row * cols, (row + 1) * cols));
}
