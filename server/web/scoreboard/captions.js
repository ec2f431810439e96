// The scoreboard's sentences.

import { raceTitle } from "../state/match.js";
import { countOf, formatKind, formatTime } from "../state/words.js";

/** @import {WatchedRoom} from "./watched_room.js" */

/** @param {WatchedRoom} room */
export function rulesOf({ roster }) {
  const { first_to, races, score } = roster;
  return [
    first_to && `First to ${countOf(first_to, "win")}`,
    races && `Match of ${countOf(races, "race")}`,
    score === "moves" && "Fewest moves win",
    formatKind(roster),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {WatchedRoom} room
 * @returns {[name: string, words: string]} A long name may be cut short, but not the words.
 */
export function newsOf(room) {
  const { phase, results, match } = room;
  if (phase !== "waiting") {
    const state = phase === "racing" ? `${room.stillRacing.length} still racing` : "Get ready";
    return ["", [raceTitle(room, true), state].filter(Boolean).join(" · ")];
  }
  if (room.roster.voided) return ["", "The last race was cut short"];
  if (match?.over) {
    const winner = match.standings.find(({ player }) => player === match.winner);
    return winner ? [room.label(winner), " wins the match"] : ["", "Nobody won the match"];
  }
  if (!results) return ["", match ? `${raceTitle(room, true)} is next` : ""];
  const winner = results.standings.find(({ place }) => place === 1);
  if (!winner) return ["", "Nobody finished"];
  return [room.label(winner), results.match_race ? ` wins race ${results.match_race}` : " wins"];
}

/** @param {number} at @param {number} now @returns {number} Whole seconds, or 0 if past. */
export function secondsUntil(at, now) {
  return Math.max(0, Math.ceil((at - now) / 1000));
}

/** @param {WatchedRoom} room @param {number} now @returns {string} The clock, or the wait. */
export function asideOf(room, now) {
  if (room.phase === "countdown") return "";
  // A scoreboard that comes late learns the time with the first boards.
  if (room.phase === "racing")
    return room.racers.length ? formatTime(Math.max(0, now - room.goAt)).slice(0, -2) : "";
  if (room.nextRaceAt) return `Next race in ${secondsUntil(room.nextRaceAt, now)}`;
  return room.match?.over ? "" : readiness(room);
}

/** @param {WatchedRoom} room */
export function readiness(room) {
  const here = room.entrants.filter(({ connected }) => connected);
  const ready = here.filter(({ ready }) => ready);
  return here.length ? `${ready.length} of ${here.length} ready` : "";
}
