// The buttons that bring a bot, and the level that they share.

import { raceBot } from "../state/actions.js";
import { changeSettings, settings, watchSettings } from "../state/settings.js";
import { focusBoard, inputById, onClick } from "./dom.js";

/** @import {Session} from "../state/session.js" */

const LEVELS = { beginner: "Beginner", expert: "Expert", champion: "Champion" };

function level() {
  const stored = /** @type {keyof LEVELS} */ (settings.bot);
  return Object.hasOwn(LEVELS, stored) ? stored : "beginner";
}

/** @param {Session} session */
export function setUpBots(session) {
  for (const choice of [inputById("race-level"), inputById("add-level")]) {
    choice.append(...Object.entries(LEVELS).map(([value, text]) => new Option(text, value)));
    choice.addEventListener("change", () => changeSettings({ bot: choice.value }));
    watchSettings(() => (choice.value = level()));
  }
  onClick("race-bot", () => raceBot(session, level()).then(focusBoard));
  onClick("add-bot", () => session.send({ type: "bot", level: level() }));
}
