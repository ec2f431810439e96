// A room's format, and the words for how its match stands.

import { countOf, shownName } from "./words.js";

/** @import {MatchMessage} from "./protocol.js" */
/** @import {Room} from "./room.js" */
/** @typedef {{first_to?: number, races?: number}} Format It has neither for single races. */

/** @param {Format} format */
export function isMatchFormat({ first_to, races }) {
  return Boolean(first_to || races);
}

/** @param {Room} room */
export function isMatchUnderWay({ roster, match }) {
  return Boolean(roster.match) && !match?.over;
}

/**
 * A format in `setup` clears the match, so it is sent only to begin a new one. A seed covers a
 * whole match, and so begins one too.
 * @param {Room} room @param {Format} chosen @param {boolean} hasSeed
 * @returns {Format | null} The fields to send.
 */
export function formatChange(room, { first_to = 0, races = 0 }, hasSeed) {
  const isSame = first_to === (room.roster.first_to ?? 0) && races === (room.roster.races ?? 0);
  if (isSame && !(hasSeed && isMatchUnderWay(room))) return null;
  return first_to ? { first_to } : { races };
}

/** @param {number} number @param {Format} format */
function raceOf(number, { first_to, races }) {
  return races ? `Race ${number} of ${races}` : `Race ${number}, first to ${first_to}`;
}

/**
 * @param {Room} room @param {boolean} [isBrief] Leaves out the wins that are needed.
 * @returns Which race is under way or comes next; empty for single races.
 */
export function raceTitle(room, isBrief) {
  if (!isMatchFormat(room.roster)) return "";
  const number = isMatchUnderWay(room) ? (room.roster.raced ?? 0) + 1 : 1;
  return isBrief && room.roster.first_to ? `Race ${number}` : raceOf(number, room.roster);
}

/** @param {Room} room @returns Its format, or where its match has got to. */
export function formatLine(room) {
  const { first_to, races, score } = room.roster;
  let stage = raceTitle(room);
  if (stage && room.phase === "waiting") {
    const length = races ? countOf(races, "race") : `first to ${countOf(first_to ?? 0, "win")}`;
    stage = isMatchUnderWay(room) ? `Next: ${stage.toLowerCase()}` : `Match: ${length}`;
  }
  return [stage, score === "moves" && "Fewest moves win"].filter(Boolean).join(" · ");
}

/** @param {Room} room @param {number} now @returns What the match's next race waits for. */
export function waitLine(room, now) {
  if (room.phase !== "waiting" || !isMatchUnderWay(room)) return "";
  if (room.nextRaceAt === null) return "The match goes on when everyone is ready.";
  const seconds = Math.ceil((room.nextRaceAt - now) / 1000);
  return seconds > 0 ? `The next race starts in ${seconds} s.` : "The next race is due.";
}

/** @param {MatchMessage} match */
export function progressLine(match) {
  if (match.over) return `After ${countOf(match.race, "race")}`;
  return `After ${raceOf(match.race, match).toLowerCase()}`;
}

/** @param {Format} format @returns {("points" | "wins")[]} What decides a match comes first. */
export function totalsOf({ first_to }) {
  return first_to ? ["wins", "points"] : ["points", "wins"];
}

/** @param {MatchMessage} match @returns Whether the second total settles any place. */
export function needsSecondTotal({ standings, ...format }) {
  const [first, second] = totalsOf(format);
  return standings.slice(1).some((entry, index) => {
    const above = standings[index];
    return entry[first] === above[first] && entry[second] !== above[second];
  });
}

/** @param {MatchMessage} match @returns What broke a tie for its first place, if anything did. */
export function tieLine({ winner, standings: [leader, next], ...format }) {
  const [first, second] = totalsOf(format);
  if (!winner || leader[first] !== next?.[first]) return "";
  return `Tie broken by ${leader[second] === next[second] ? "the latest finish" : second}`;
}

/** @param {MatchMessage} match One that is over. @param {string} me */
export function winnerLine({ winner, standings: [leader] }, me) {
  if (!winner) return "The match ends with no winner";
  if (leader.player === me) return "You win the match!";
  return `${shownName(leader)}${leader.bot ? " (bot)" : ""} wins the match`;
}

/** @param {Room} room @returns What being ready asks for, after a race. */
export function rematchLabel(room) {
  if (!isMatchFormat(room.roster)) return "Rematch";
  return isMatchUnderWay(room) ? "Ready for the next" : "New match";
}
