// Builds the request that gives a game back to the server.

/** @import {Game} from "./game.js" */
/** @import {NewRequest, RestoreRequest} from "./protocol.js" */

// A request may be 64 KiB, of which the largest board takes about 4.
const MOVES_MAX_CHARACTERS = 60000;

/** @param {Game} game @returns The fields from which the server can deal it again, if any. */
function originOf({ kind, seed, shuffle, daily, challenge }) {
  if (challenge) return { challenge };
  return daily ? { ...kind, date: daily } : seed !== null && { ...kind, seed, shuffle };
}

/**
 * A game whose moves are unknown, or too many to send, goes on from its position as a new one. So
 * does a series that the server cannot deal again.
 * @param {Game} game @param {number} now
 * @param {boolean} [isByTiles] True gives the start board itself, and not what dealt it.
 * @returns {RestoreRequest | NewRequest}
 */
export function restoreRequest(game, now, isByTiles) {
  const { board, moveList } = game;
  const { path, gaps_ms, total_ms } = moveList.timing(game.solved ? null : now);
  const origin = (!isByTiles && originOf(game)) || (game.stages === 1 && moveList.startOf(board));
  if (!origin || !game.hasAllMoves || path.length > MOVES_MAX_CHARACTERS)
    return { type: "new", ...board };

  const hasRoomForGaps = path.length + gaps_ms.join().length <= MOVES_MAX_CHARACTERS;
  return {
    type: "restore",
    ...origin,
    ...(path && { path, gaps_ms: hasRoomForGaps ? gaps_ms : undefined }),
    total_ms,
    contest: game.isContest || undefined,
    assisted: game.isAssisted || undefined,
  };
}
