// The player's commands that take more than one request, or a choice, to carry out.

import { dealOf } from "./address.js";

/** @import {BotRequest} from "./protocol.js" */
/** @import {Session} from "./session.js" */

/**
 * Only the first attempt at the daily puzzle ranks, so one that is under way is left alone.
 * @param {Session} session
 */
export function dealDaily(session) {
  const { game } = session;
  if (game?.daily && !game.isOver && !game.isPastDaily(Date.now())) return;
  session.send({ type: "new", rows: game?.board.rows, cols: game?.board.cols, daily: true });
}

/**
 * A win stays on show after the server has let it go. Its address then deals it again.
 * @param {Session} session
 */
export function restartBoard(session) {
  const again = { type: /** @type {const} */ ("new"), ...dealOf(session.address) };
  return session.send(session.hasServerBoard ? { type: "restart" } : again);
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
