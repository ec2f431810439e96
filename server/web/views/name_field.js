// A box in which the player changes their name. The room and the records each have one.

/** @import {Session} from "../state/session.js" */

/** @param {Session} session @param {HTMLInputElement} field */
export function setUpNameField(session, field) {
  field.addEventListener("change", async () => {
    const name = field.value.trim();
    if (name) await session.send({ type: "hello", name });
    field.value = session.name;
  });
}
