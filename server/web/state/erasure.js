// Erases the player at their own request, and makes the browser forget a player who is erased.

import { forgetAnswers } from "./answer_store.js";
import { OFFLINE } from "./link.js";
import { isSameKey, playerKey } from "./player_key.js";
import { changeSettings } from "./settings.js";
import { countErasure, forget, isTabStale, markTabStale } from "./storage.js";
import { forgetSpares } from "./tab_store.js";

/** @import {Answer, Question} from "./model.js" */
/** @import {Session} from "./session.js" */

const NO_CONNECTION = "Nothing was erased, as there is no connection just now.";
const IN_DOUBT =
  "The connection dropped before the server answered, so your data may not be erased. " +
  "The page will say once it is back.";

/** @returns {Question} */
function erasureQuestion() {
  const lost =
    "The server will erase your name, solves, bests, races and wins, for all your devices. " +
    "Rooms that you own are no longer kept. Your game ends, and you forfeit any race that you " +
    "are in. This browser forgets your key.";
  const kept = " Your earlier keys and their records stay.";
  return {
    title: "Erase your data?",
    detail: lost + (playerKey.recallEarlier().length > 0 ? kept : ""),
    consent: "I know that this cannot be undone",
    yes: "Erase",
    no: "Keep my data",
  };
}

/**
 * @param {Session} session @param {(question: Question) => Promise<Answer>} ask
 * @returns {Promise<string>} What came of it. If it is done, the page starts again and says so.
 */
export async function eraseSelf(session, ask) {
  if (session.status !== "online") return NO_CONNECTION;
  const key = playerKey.recall();
  // Another tab may take up another key, which is not the one that the player was asked about.
  const isMoot = () => playerKey.recall() !== key;
  if ((await ask({ ...erasureQuestion(), isMoot })) !== "yes" || isMoot()) return "";
  if (session.status !== "online") return NO_CONNECTION;

  playerKey.keepErasing(true);
  const reply = await session.query({ type: "erase", confirm: true });
  if (reply.type !== "error" || isTabStale()) return "";
  if (reply === OFFLINE) return IN_DOUBT;
  playerKey.keepErasing(false);
  return `Nothing was erased. ${reply.message}`;
}

/**
 * After this, the tab can store nothing until it is loaded again.
 * @param {string} key The erased player's. @param {boolean} isByOperator
 */
export function forgetErasedPlayer(key, isByOperator) {
  // Each tab hears of it, and the first may have been given a new key already.
  if (isTabStale()) return;
  playerKey.forgetEarlier(key);
  forgetAnswers(key);
  if (isSameKey(key, playerKey.recall())) forgetPresentPlayer(isByOperator);
  markTabStale();
}

/** @param {boolean} isByOperator */
function forgetPresentPlayer(isByOperator) {
  playerKey.forget();
  forgetSpares();
  forget("localStorage", "last_room");
  changeSettings({ warnedOfKey: false });
  countErasure(isByOperator);
}
