// The buttons that bring a bot, and the level that they share.

import { focusBoard, inputById, onClick } from "./dom.js";
import { changeSettings, settings, watchSettings } from "./settings.js";

/** @import {Session} from "./session.js" */

const LEVELS = { beginner: "Beginner", expert: "Expert", champion: "Champion" };

function level() {
  return Object.hasOwn(LEVELS, settings.bot) ? settings.bot : "beginner";
}

/** @param {Session} session */
export function setUpBots(session) {
  for (const choice of [inputById("race-level"), inputById("add-level")]) {
    choice.append(...Object.entries(LEVELS).map(([value, text]) => new Option(text, value)));
    choice.addEventListener("change", () => changeSettings({ bot: choice.value }));
    watchSettings(() => (choice.value = level()));
  }
  onClick("race-bot", () => session.raceBot(level()).then(focusBoard));
  onClick("add-bot", () => session.send({ type: "bot", level: level() }));
}
