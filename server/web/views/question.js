// The dialog that asks before a deed that cannot be taken back.

import { byId, dialogById, inputById, setText } from "./dom.js";

/** @import {Answer, Question} from "../state/model.js" */

/** @type {{question: Question, resolve(answer: Answer): void} | null} */
let pending = null;

/** @param {Answer} answer */
function settle(answer) {
  pending?.resolve(answer);
  pending = null;
  dialogById("confirm").close();
}

/** @param {string} text Empty if the question needs none. */
function askConsent(text) {
  const box = inputById("consent");
  const allowYes = () => byId("confirm-yes").toggleAttribute("disabled", !!text && !box.checked);
  setText(byId("consent-label"), text);
  byId("consent-field").hidden = !text;
  box.checked = false;
  box.onchange = allowYes;
  allowYes();
}

/**
 * A question that is still open is answered with no.
 * @param {Question} question @returns {Promise<Answer>}
 */
export function ask(question) {
  const dialog = dialogById("confirm");
  pending?.resolve("no");
  setText(byId("confirm-title"), question.title);
  setText(byId("confirm-detail"), question.detail ?? "");
  for (const answer of /** @type {const} */ (["yes", "no", "other"])) {
    const button = byId(`confirm-${answer}`);
    setText(button, question[answer] ?? "");
    button.hidden = !question[answer];
    button.onclick = () => settle(answer);
  }
  askConsent(question.consent ?? "");
  // The event comes late, when the next question may be open already.
  dialog.onclose = () => dialog.open || settle("no");
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => (pending = { question, resolve }));
}

export function closeMootQuestion() {
  if (pending?.question.isMoot?.()) settle("no");
}
