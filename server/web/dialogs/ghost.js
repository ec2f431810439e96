// Racing a kept solve.

import { closeDialogs, focusBoard } from "../views/dom.js";

/** @import {Session} from "../state/session.js" */

/**
 * Why `replay` or `ghost` was refused, without the protocol's terms.
 * @param {{code: string, message: string}} error
 */
export function explainRefusal({ code, message }) {
  if (code !== "not_found" && code !== "bad_request") return message;
  return "There is no such replay here. The link may be cut short, or the solve was not kept.";
}

/** @param {Session} session @param {string} result @param {(refusal: string) => void} tell */
export async function raceGhost(session, result, tell) {
  const reply = await session.query({ type: "ghost", result });
  if (reply.type === "error") return tell(explainRefusal(reply));
  closeDialogs();
  focusBoard();
  await session.send({ type: "ready" });
}
