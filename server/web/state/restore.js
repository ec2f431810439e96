// Builds the request that gives a game back to the server.

/** @import {Game} from "./game.js" */
/** @import {NewRequest, RestoreRequest} from "./protocol.js" */

// A request may be 64 KiB, of which the largest board takes about 4.
const MOVES_MAX_CHARACTERS = 60000;

/**
 * A game whose moves are unknown, or too many to send, goes on from its position as a new one.
 * @param {Game} game @param {number} now
 * @param {boolean} [isByTiles] True gives the start board itself, and not its seed or date.
 * @returns {RestoreRequest | NewRequest}
 */
export function restoreRequest(game, now, isByTiles) {
  const { board, seed, shuffle, daily, moveList } = game;
  const { path, gaps_ms, total_ms } = moveList.timing(game.solved ? null : now);
  if (!game.hasAllMoves || path.length > MOVES_MAX_CHARACTERS) return { type: "new", ...board };

  const { rows, cols, tiles } = moveList.startOf(board);
  const origin = daily ? { date: daily } : seed !== null && { seed, shuffle };
  const hasRoomForGaps = path.length + gaps_ms.join().length <= MOVES_MAX_CHARACTERS;
  return {
    type: "restore",
    rows,
    cols,
    ...((!isByTiles && origin) || { tiles }),
    ...(path && { path, gaps_ms: hasRoomForGaps ? gaps_ms : undefined }),
    total_ms,
    contest: game.isContest || undefined,
    assisted: game.isAssisted || undefined,
  };
}
