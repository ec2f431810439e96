// Tells the player whether a solve is ranked, is a new best, or could not be saved.

import { unsavedKind } from "./game.js";
import { UNRANKED_REASONS } from "./unranked_reasons.js";
import { formatDuration } from "./words.js";

/** @import {Outcome, Receipt} from "./game.js" */

const OVER_BUDGET = "your address has stored all that it may in a day.";

/** @param {Outcome} outcome */
function rankLine({ fastest, shortest, reason, totalMs = 0, assisted }) {
  const time = `${formatDuration(totalMs)} from the deal`;
  if (fastest) return `New best time${shortest ? " and fewest moves" : ""}: ${time}!`;
  if (shortest) return "New best: your fewest moves!";
  if (assisted) return UNRANKED_REASONS.assisted;
  return reason ? (UNRANKED_REASONS[reason] ?? "Not ranked.") : `Ranked at ${time}.`;
}

/** @param {Outcome} outcome */
export function rankingText(outcome) {
  if (outcome.unsaved === "budget") return `This solve is not kept: ${OVER_BUDGET}`;
  if (outcome.unsaved === "lost") return "The server could not save this solve, so it is lost.";
  return rankLine(outcome) + (outcome.unsaved ? " Not saved yet; the server keeps trying." : "");
}

/** @param {Receipt} receipt For a solve that is no longer on show. */
export function receiptNotice(receipt) {
  if (receipt.type === "saved") return null;
  if (receipt.type === "best") return "Your last solve was a new best!";
  if (unsavedKind(receipt) === "budget") return `An earlier solve is not kept: ${OVER_BUDGET}`;
  return receipt.lost
    ? "The server could not save an earlier solve, so it is lost."
    : "An earlier solve is not saved yet; the server keeps trying.";
}
