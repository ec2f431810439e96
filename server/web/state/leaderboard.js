// Which leaderboard belongs to the board on show, and what its rows say.

import { boardsOf } from "./series.js";

/** @import {Model} from "./model.js" */
/** @import {TopMessage} from "./protocol.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * The deal on show, if its seed is known. A race's comes with the results.
 * @param {Model} model
 */
export function seededDealOf({ game, room, cover }) {
  const played = game && { ...game.kind, seed: game.seed, shuffle: game.shuffle };
  const deal = room?.results ?? (cover ? { ...cover, seed: cover.deal.seed } : played);
  if (!deal?.seed) return null;
  return { ...boardsOf(deal), seed: deal.seed, shuffle: deal.shuffle };
}

/**
 * A seed's leaderboard is timed from first sight, so a practice win does not lead there.
 * @param {Model} model @returns The leaderboard on which the solve on show may stand.
 */
export function leaderboardOf(model) {
  const { game } = model;
  if (!game || game.outcome.assisted || game.challenge) return null;
  if (game.daily) return "today";
  const { reason } = game.outcome;
  const isRanked = !reason || reason === "one_request" || reason === "late";
  const isOwnSeed = reason === "shuffle" || reason === "chosen_seed";
  if (!isRanked && !isOwnSeed) return null;
  if (!isOwnSeed && !game.shuffle && (game.isRace || !game.isContest)) return "size";
  return game.isContest && seededDealOf(model) ? "seed" : null;
}

/** @param {string} date @param {string} today @returns The tab that shows that day, if one does. */
export function tabOfDay(date, today) {
  return ["today", "yesterday"][(Date.parse(today) - Date.parse(date)) / DAY_MS] ?? "";
}

/** @param {TopMessage} top @returns Whether its replays would cost the player a first try. */
export function wouldSpoil({ seed, daily, challenge, tried }) {
  return Boolean(seed) && !daily && !challenge && !tried;
}

/** @param {TopMessage} top One with no rows. It invites only those who can still get on it. */
export function emptyNote({ daily, seed, tried }) {
  // A day's seed is told only once the day is over.
  if (daily && seed) return "Nobody ranked on that day.";
  return tried ? "Nobody has ranked here yet." : "Nobody yet. Be the first.";
}

/**
 * A leaderboard's rows, then the player's own if it is lower. One that is very low has no place.
 * @param {TopMessage} top
 */
export function placedEntries({ entries, own = [], clock }) {
  return [...entries, ...own].map((entry, index) => ({
    ...entry,
    place: entry.place ?? (index < entries.length ? index + 1 : null),
    ms: clock === "first_move" ? (entry.elapsed_ms ?? entry.total_ms) : entry.total_ms,
  }));
}
