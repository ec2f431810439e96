// The cover over the daily puzzle or a chosen seed. The server starts such a board's clock when it
// deals it, so the page does not ask for it until the player starts.

import { dailyAddress, seedAddress } from "./address.js";

/** @import {Reply} from "./link.js" */
/** @import {NewRequest, TopRequest} from "./protocol.js" */
/**
 * @typedef {Omit<NewRequest, "type">} Deal
 * @typedef {object} Cover
 * @property {Deal} deal
 * @property {number} rows
 * @property {number} cols
 * @property {number} [shuffle]
 * @property {string} address
 * @property {string} [daily] Today's date, by the server.
 * @property {boolean} isRepeat
 * @property {number | null} seenAt When the clock of a first try that is still open began.
 * @property {boolean} [isStarting]
 */

/** @param {Deal} deal */
export function needsCover({ daily, seed, layout }) {
  return Boolean(daily || seed) && !layout;
}

/** @param {Deal} deal @returns {TopRequest} Its reply says how the player stands with the board. */
export function coverRequest({ rows, cols, daily, seed, shuffle, easy }) {
  return { type: "top", rows, cols, daily, seed, shuffle, easy, limit: 1 };
}

/** @param {Reply} reply @returns Whether it says that there is no such board to deal. */
export function isRefusal(reply) {
  return reply.type === "error" && ["bad_request", "offline"].includes(reply.code);
}

/**
 * A server with no records, or none to hand, says nothing of earlier tries.
 * @param {Deal} deal @param {Reply} reply @param {number} now @returns {Cover}
 */
export function coverFor(deal, reply, now) {
  const top = reply.type === "top" ? reply : null;
  const { rows = 4, cols = 4, shuffle } = top ?? deal;
  const { seed } = deal;
  return {
    deal,
    rows,
    cols,
    shuffle,
    address: seed ? seedAddress({ rows, cols, seed, shuffle }) : dailyAddress({ rows, cols }),
    daily: top?.daily,
    isRepeat: Boolean(top?.tried),
    seenAt: top?.try_ms === undefined ? null : now - top.try_ms,
  };
}
