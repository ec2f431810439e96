// What lies over a covered board: its name, whether it will rank, and the way to start it.

import { backOut, startCovered } from "../state/actions.js";
import { byId, focusBoard, onClick, setText } from "./dom.js";
import { announce } from "./notices.js";

/** @import {Cover} from "../state/cover.js" */
/** @import {Session} from "../state/session.js" */

const SLOW_LINK = "Your connection is slow, so a solve on it will rank only by moves.";

/** @param {Cover} cover @returns {[detail: string, action: string]} */
function termsOf({ isRepeat, seenAt }) {
  if (isRepeat) return ["You have had your first try, so this one will not rank.", "Practise"];
  if (seenAt !== null) return ["Your first try is still open, and its clock is running.", "Go on"];
  return ["Only your first try ranks. The clock runs from when you see the board.", "Start"];
}

export class CoverView {
  #told = "";
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onClick("uncover", () => startCovered(session).then(focusBoard));
    onClick("back-out", () => backOut(session).then(focusBoard));
  }

  draw() {
    const { cover, isLinkSlow } = this.#session;
    byId("cover").hidden = !cover;
    for (const id of ["restart", "undo", "hint", "solve"])
      byId(id).toggleAttribute("disabled", Boolean(cover));
    if (!cover) return void (this.#told = "");
    const title = cover.deal.seed ? `Seed ${cover.deal.seed}` : `Daily puzzle ${cover.daily ?? ""}`;
    const [detail, action] = termsOf(cover);
    setText(byId("cover-title"), title);
    setText(byId("cover-detail"), detail);
    const warning = isLinkSlow && !cover.isRepeat ? SLOW_LINK : "";
    setText(byId("cover-warning"), warning);
    setText(byId("uncover-label"), action);
    const terms = `${title}. ${detail} ${warning}`.trim();
    if (this.#told === terms) return;
    this.#told = terms;
    // On a phone, the button that led here may be far below the board.
    scrollTo(0, 0);
    announce(`${terms} Press Space to uncover the board.`);
  }
}
