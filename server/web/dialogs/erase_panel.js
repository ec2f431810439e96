// The part of Settings that erases the player's data.

import { eraseSelf } from "../state/erasure.js";
import { LOSSES } from "../state/losses.js";
import { byId, onClick, setText } from "../views/dom.js";
import { ask } from "../views/question.js";

/** @import {Session} from "../state/session.js" */

export class ErasePanel {
  #wasOnline = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    byId("settings").addEventListener("close", () => tell(""));
    onClick("erase", async () => tell(await eraseSelf(session, ask)));
  }

  /** What was said during a cut is out of date after it, so the outcome takes its place. */
  draw() {
    const { status, memory } = this.#session;
    const isBack = status === "online" && !this.#wasOnline;
    this.#wasOnline = status === "online";
    if (isBack) tell(memory.loss.includes(LOSSES.notErased) ? LOSSES.notErased : "");
  }
}

/** @param {string} text */
function tell(text) {
  setText(byId("erase-note"), text);
}
