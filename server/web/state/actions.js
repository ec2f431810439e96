// The player's commands that take more than one request, or a choice, to carry out.

/** @import {BotRequest} from "./protocol.js" */
/** @import {Session} from "./session.js" */

/**
 * Only the first attempt at the daily puzzle ranks, so one that is under way is left alone.
 * @param {Session} session
 */
export function dealDaily(session) {
  const { game } = session;
  if (game?.daily && game.moves > 0 && !game.isOver) return;
  session.send({ type: "new", rows: game?.board.rows, cols: game?.board.cols, daily: true });
}

/**
 * Makes a room whose races are like the board in play.
 * @param {Session} session
 */
export async function openRoom(session) {
  const deal = session.nextDeal;
  if (!(await session.send({ type: "join" }))) return false;
  if (!(await session.send({ ...deal, type: "setup" }))) return false;
  return !session.game?.isOver || session.dealNext();
}

/** @param {Session} session @param {BotRequest["level"]} level */
export async function raceBot(session, level) {
  if ((await openRoom(session)) && (await session.send({ type: "bot", level })))
    await session.send({ type: "ready" });
}

/** @param {Session} session */
export async function forfeit(session) {
  if (await session.send({ type: "forfeit" })) session.send({ type: "state" });
}
