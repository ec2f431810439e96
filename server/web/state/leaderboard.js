// Which leaderboard belongs to the board on show.

/** @import {Model} from "./model.js" */

/**
 * The deal on show, if its seed is known. A race's comes with the results.
 * @param {Model} model
 */
export function seededDealOf({ game, room }) {
  const deal = room?.results ?? (game && { ...game.board, seed: game.seed, shuffle: game.shuffle });
  if (!deal?.seed) return null;
  return { rows: deal.rows, cols: deal.cols, seed: deal.seed, shuffle: deal.shuffle };
}

/** @param {Model} model @returns The leaderboard on which the solve on show may stand. */
export function leaderboardOf(model) {
  const { reason, assisted } = model.game?.outcome ?? {};
  if (assisted) return null;
  if (model.game?.daily) return "today";
  if (reason === "shuffle" || reason === "chosen_seed") return seededDealOf(model) && "seed";
  return !reason || reason === "one_request" ? "size" : null;
}
