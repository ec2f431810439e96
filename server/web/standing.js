// What a solve means for the records, in plain words.

import { formatDuration } from "./words.js";

/** @import {Outcome} from "./game.js" */
/** @import {Receipt} from "./protocol.js" */
/** @import {Session} from "./session.js" */

/** @type {Record<string, string>} */
const REASONS = {
  layout: "Not ranked: the server has no record of dealing this board.",
  shuffle: "An easy board ranks only against its own seed.",
  chosen_seed: "A chosen seed ranks only against itself.",
  daily: "The daily puzzle has its own ranking.",
  repeat: "Not ranked: it was not your first try at this board.",
  bot: "Not ranked: a bot or a ghost was in the race.",
  restored: "Not ranked: the server restarted during it.",
  assisted: "Not ranked: you had a hint or a solution.",
  undo: "Not ranked: you took a move back.",
  too_long: "Not ranked: it had too many moves to keep.",
  one_request: "Ranked by moves alone: they all arrived at once.",
};

/** @param {Outcome} outcome */
function rankLine({ fastest, shortest, reason, totalMs = 0, assisted }) {
  const time = `${formatDuration(totalMs)} from the deal`;
  if (fastest) return `New best time${shortest ? " and fewest moves" : ""}: ${time}!`;
  if (shortest) return "New best: your fewest moves!";
  if (assisted) return REASONS.assisted;
  return reason ? (REASONS[reason] ?? "Not ranked.") : `Ranked at ${time}.`;
}

/** @param {Outcome} outcome */
export function standingLine(outcome) {
  if (outcome.unsaved === "lost") return "The server could not save this solve, so it is lost.";
  return rankLine(outcome) + (outcome.unsaved ? " Not saved yet; the server keeps trying." : "");
}

/** @param {Receipt} receipt For a solve that is no longer on show. */
export function receiptNotice(receipt) {
  if (receipt.type === "saved") return null;
  if (receipt.type === "best") return "Your last solve was a new best!";
  return receipt.lost
    ? "The server could not save an earlier solve, so it is lost."
    : "An earlier solve is not saved yet; the server keeps trying.";
}

/**
 * The deal on show, if its seed is known. A race's comes with the results.
 * @param {Session} session
 */
export function seededDealOf({ game, room }) {
  const deal = room?.results ?? (game && { ...game.board, seed: game.seed, shuffle: game.shuffle });
  if (!deal?.seed) return null;
  return { rows: deal.rows, cols: deal.cols, seed: deal.seed, shuffle: deal.shuffle };
}

/** @param {Session} session @returns The leaderboard on which the solve on show may stand. */
export function leaderboardOf(session) {
  const { reason, assisted } = session.game?.outcome ?? {};
  if (assisted) return null;
  if (session.game?.daily) return "today";
  if (reason === "shuffle" || reason === "chosen_seed") return seededDealOf(session) && "seed";
  return !reason || reason === "one_request" ? "size" : null;
}
