// The buttons that bring a bot, the level that they share, and the offer of one to a lone player.

import { raceBot } from "../state/actions.js";
import { changeSettings, settings, watchSettings } from "../state/settings.js";
import { BotOffer } from "../state/strangers.js";
import { byId, focusBoard, inputById, onClick, setText } from "./dom.js";

/** @import {Session} from "../state/session.js" */

const LEVELS = { beginner: "Beginner", expert: "Expert", champion: "Champion" };

function level() {
  const stored = /** @type {keyof LEVELS} */ (settings.bot);
  return Object.hasOwn(LEVELS, stored) ? stored : "beginner";
}

export class BotsView {
  #offer = new BotOffer(() => this.draw());
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    for (const choice of [inputById("race-level"), inputById("add-level")]) {
      choice.append(...Object.entries(LEVELS).map(([value, text]) => new Option(text, value)));
      choice.addEventListener("change", () => changeSettings({ bot: choice.value }));
      watchSettings(() => (choice.value = level()));
    }
    const addBot = () => session.send({ type: "bot", level: level() });
    onClick("race-bot", () => raceBot(session, level()).then(focusBoard));
    onClick("add-bot", addBot);
    onClick("accept-bot", addBot);
    for (const id of ["accept-bot", "decline-bot"]) {
      onClick(id, () => {
        this.#offer.isOpen = false;
        this.draw();
      });
    }
  }

  draw() {
    this.#offer.follow(this.#session);
    byId("bot-offer").hidden = !this.#offer.isOpen;
    setText(byId("bot-offer-text"), this.#offer.isOpen ? "Nobody has come yet." : "");
  }
}
