// The dialog that sets the player's preferences.

import { changeSettings, settings, watchSettings } from "../state/settings.js";
import { dialogById, onClick } from "../views/dom.js";

export function setUpSettings() {
  const dialog = dialogById("settings");
  onClick("open-settings", () => dialog.showModal());
  for (const input of /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("[data-setting]")
  )) {
    const name = /** @type {keyof settings} */ (input.name);
    const isSwitch = input.type === "checkbox";
    // A setting may have a switch in more than one dialog.
    watchSettings(() => (input.checked = settings[name] === (isSwitch || input.value)));
    input.addEventListener("change", () =>
      changeSettings({ [name]: isSwitch ? input.checked : input.value }),
    );
  }
  watchSettings(() => (document.documentElement.dataset.theme = settings.theme));
}
