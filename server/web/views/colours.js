// A tile's colour goes by its goal cell.

import { placeOf } from "../state/board.js";

const HUES = [28, 82, 160, 240, 310];

/** @param {number} band @param {number} bands */
function bandColour(band, bands) {
  const along = bands <= HUES.length ? band : (band * (HUES.length - 1)) / (bands - 1);
  const index = Math.min(Math.floor(along), HUES.length - 2);
  const hue = HUES[index] + (HUES[index + 1] - HUES[index]) * (along - index);
  // Yellow needs more light than red or blue; close hues are told apart by alternating.
  const glow = 0.1 * Math.exp(-(((hue - 95) / 50) ** 2));
  const stripe = bands > 7 && band % 2 ? 0.06 : 0;
  return `oklch(${(0.76 + glow + stripe).toFixed(3)} ${stripe ? 0.1 : 0.135} ${hue.toFixed(0)})`;
}

/** @param {string} scheme @param {{rows: number, cols: number}} size @param {number} tile */
export function tileColour(scheme, size, tile) {
  const { row, col } = placeOf(size, tile - 1);
  if (scheme === "plain") return "#f3e9d4";
  if (scheme === "fringe") return bandColour(Math.min(row, col), Math.min(size.rows, size.cols));
  return bandColour(row, size.rows);
}
