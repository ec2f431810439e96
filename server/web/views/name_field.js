// A box in which the player gives or changes their name.

/** @import {Session} from "../state/session.js" */

/** @param {Session} session @param {HTMLInputElement} field */
export function setUpNameField(session, field) {
  field.addEventListener("change", async () => {
    const name = field.value.trim();
    if (name) await session.send({ type: "hello", name });
    field.value = session.name;
  });
}
