// The sentences that say what a cut, a restart or a crash has cost.

import { countOf } from "./words.js";

export const LOSSES = {
  voided: "The server went down during the race, so that race is void.",
  race: "The server no longer had your place in the race.",
  key: "The server refused this browser’s key, so you are playing without it.",
  seat: "You are no longer in the room.",
  room: "The server no longer had this room, so its wins and bots are gone.",
  restarted: "After the restart, your board goes on as a solo game, unranked.",
  rank: "The server no longer had your game. It goes on from this browser’s copy, unranked.",
  count: "The server no longer had your game, so it goes on from here with a new count and clock.",
  takenBack: "Your game is back, but it will not rank, since you had gone on from it.",
  /** @param {number} moves */
  game: (moves) => `The server could not take back your game of ${countOf(moves, "move")}.`,
  /** @param {number} moves */
  moves: (moves) => `Your last ${countOf(moves, "move")} did not reach the server in time.`,
};
