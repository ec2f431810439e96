// Gathers all of a player's solves as JSON lines.

/** @import {Reply} from "./link.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @returns {Promise<string[] | string>} Every line, or why there are none. Never only some.
 */
export async function exportSolves(session) {
  /** @type {string[]} */
  const lines = [];
  session.onRecord = (record) => lines.push(`${JSON.stringify(record)}\n`);
  try {
    /** @type {string | undefined} */
    let after;
    do {
      // The page's records follow its reply, and so come before the pong.
      /** @type {Reply[]} */
      const [page, pong] = await Promise.all([
        session.query({ type: "export", after }),
        session.query({ type: "ping" }),
      ]);
      if (page.type === "error") return page.message;
      if (pong.type === "error") return pong.message;
      after = (page.type === "export" && page.next) || undefined;
    } while (after);
    return lines;
  } finally {
    session.onRecord = null;
  }
}
