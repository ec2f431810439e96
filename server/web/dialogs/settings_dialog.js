// The dialog that sets the player's preferences.

import { changeSettings, settings, watchSettings } from "../state/settings.js";
import { dialogById, onClick } from "../views/dom.js";

export function setUpSettings() {
  const dialog = dialogById("settings");
  onClick("open-settings", () => dialog.showModal());
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("[data-setting]")
  )) {
    const value = settings[/** @type {keyof settings} */ (input.name)];
    const isSwitch = input.type === "checkbox";
    input.checked = value === (isSwitch || input.value);
    input.addEventListener("change", () =>
      changeSettings({ [input.name]: isSwitch ? input.checked : input.value }),
    );
  }
  watchSettings(() => (document.documentElement.dataset.theme = settings.theme));
}
