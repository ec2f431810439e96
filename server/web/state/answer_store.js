// Keeps the news of answers to a key's challenges until it is seen, since the server tells it only
// once. All tabs share it.

import { forget, recall, remember } from "./storage.js";

/** @import {AnsweredAnswersItem as Answer} from "./protocol.js" */

const ANSWERS_MAX = 50;

/** @param {string} key */
const placeOf = (key) => `answers.${key.toLowerCase()}`;

/** @param {string} key @param {Answer[]} known These serve in a browser that stores nothing. */
export function recallAnswers(key, known = []) {
  const { answers } = recall("localStorage", placeOf(key), { answers: known });
  return answers.filter((one) => typeof one?.challenge === "string");
}

/** @param {string} key @param {Answer[]} answers The latest first. @returns Those that are kept. */
export function keepAnswers(key, answers) {
  // Two tabs may both be told of one answer.
  const distinct = new Map(answers.map((one) => [JSON.stringify(one), one]));
  const kept = [...distinct.values()].slice(0, ANSWERS_MAX);
  remember("localStorage", placeOf(key), { answers: kept });
  return kept;
}

/** @param {string} key */
export function forgetAnswers(key) {
  forget("localStorage", placeOf(key));
}
