// Passing words: a toast for everyone, and announcements for screen readers.

import { byId } from "./dom.js";

const TOAST_MS = 5000;
const SPEECH_DELAY_MS = 200;

let toastTimer = 0;
let speechTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** @param {string} text A toast that is no longer true. */
export function retractToast(text) {
  if (byId("toast").textContent === text) byId("toast").replaceChildren();
}

/**
 * Of a quick run of announcements, only the last is spoken.
 * @param {string} text
 */
export function announce(text) {
  clearTimeout(speechTimer);
  speechTimer = setTimeout(() => (byId("speech").textContent = text), SPEECH_DELAY_MS);
}
