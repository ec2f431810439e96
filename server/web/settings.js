// The player's preferences, and the dialog that sets them.

import { dialogById, onClick } from "./dom.js";
import { recall, remember } from "./storage.js";

const DEFAULTS = {
  theme: "auto",
  colours: "rows",
  picture: "",
  numbers: false,
  invert: false,
  hover: false,
  animate: true,
  bot: "beginner",
  skipLook: true,
};

export const settings = recall("localStorage", "settings", DEFAULTS);

/** @type {(() => void)[]} */
const listeners = [];

/** @param {Partial<typeof DEFAULTS>} changes */
export function changeSettings(changes) {
  remember("localStorage", "settings", Object.assign(settings, changes));
  for (const listener of listeners) listener();
}

/**
 * Calls now, and after each change.
 * @param {() => void} listener
 */
export function watchSettings(listener) {
  listeners.push(listener);
  listener();
}

export function setUpSettings() {
  const dialog = dialogById("settings");
  onClick("open-settings", () => dialog.showModal());
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("[data-setting]")
  )) {
    const value = settings[/** @type {keyof DEFAULTS} */ (input.name)];
    const isSwitch = input.type === "checkbox";
    input.checked = value === (isSwitch || input.value);
    input.addEventListener("change", () =>
      changeSettings({ [input.name]: isSwitch ? input.checked : input.value }),
    );
  }
  watchSettings(() => (document.documentElement.dataset.theme = settings.theme));
}
