// The words under the board.

import { winStands } from "../state/losses.js";
import { countOf, formatDuration, formatSolve, ordinal } from "../state/words.js";

/** @import {Advice, Game} from "../state/game.js" */
/** @import {Room} from "../state/room.js" */
/** @import {Session} from "../state/session.js" */

const DRAINING = "The server is about to stop, so no new race will start until it is back.";

export const DIRECTION_WORDS = { U: "up", D: "down", L: "left", R: "right" };

/** @param {Game} game */
function verdictOn({ outcome: { place, assisted } }) {
  if (place) return place === 1 ? "You win!" : `You are ${ordinal(place)}!`;
  return assisted ? "Solved with help" : "Solved!";
}

/** @param {Game} game */
function closingLine(game) {
  const { par } = game.outcome;
  const ms = game.elapsed(0);
  if (!par) return `You did it in ${formatSolve(game.moves, ms)}.`;
  const score = `${countOf(game.moves, "move")}, par ${par.moves}`;
  return `${score}${par.optimal ? "" : " (best known)"}, in ${formatDuration(ms)}.`;
}

/** @param {Game} game @param {Advice} advice */
function adviceLine(game, { type, steps, optimal }) {
  if (steps.length === 0) return type === "hint" ? "Thinking…" : "Looking for a solution…";
  const next = `slide ${game.advisedTile} ${DIRECTION_WORDS[steps[0]]}.`;
  if (type === "hint") return `Hint: ${next}`;
  const left = countOf(steps.length, "move");
  return `${optimal ? "The shortest" : "A"} solution, ${left} to go: ${next}`;
}

/** @param {Room} room */
function raceLine(room) {
  const done = room.roster.players.filter(({ status }) => status === "finished");
  if (done.length === 0) return "Go! The first to solve it wins.";
  const who =
    done.length > 1 ? `${done.length} have finished` : `${room.label(done[0])} has won`;
  return `${who}. Keep going for your place.`;
}

/** @param {Session} session @param {boolean} isTouch @returns {[title: string, line: string]} */
export function captionOf(session, isTouch) {
  const { game, room, player, status, isWatching, isRacing, isDraining } = session;
  if (status === "banned")
    return ["", "The operator has banned your key or your address, so you cannot play here."];
  if (isDraining && room?.phase === "waiting" && (room.results || !game?.solved))
    return ["", DRAINING];
  if (status === "elsewhere") return ["", "You are playing in another tab, or on another device."];
  if (room?.phase === "countdown") return ["", "The board is secret until GO."];
  if (room && isWatching) {
    const leader = room.racers[0];
    return ["", leader ? `Watching ${room.label(leader)}, who leads.` : "Watching the race."];
  }
  // The results have a title of their own.
  if (game?.solved) {
    const late = game.wasRace ? " The race was over by then, so this is no race result." : "";
    return [room?.results ? "" : verdictOn(game), closingLine(game) + late];
  }
  if (game?.stopped)
    return ["", room?.member(player)?.status === "forfeit" ? "You gave up." : "Your race is over."];
  if (room && isRacing) return ["", raceLine(room)];
  if (game?.advice) return ["", adviceLine(game, game.advice)];
  // It stays after the first move, so that the board does not shift under the player's hand.
  const clock = game?.seed || game?.daily ? " Ranked times run from the deal." : "";
  if (room?.roster.voided) {
    const win = winStands(room.roster);
    return ["", `The last race is void, as the server went down.${win} Play on.`];
  }
  if (room) return ["", `Warm up on this board while you wait.${clock}`];
  const how = isTouch ? "tap or swipe" : "click, or use the arrow keys";
  const daily = game?.daily ? `The daily puzzle of ${game.daily}. Your first try counts. ` : "";
  return ["", `${daily}Slide the tiles into order: ${how}.${clock}`];
}
