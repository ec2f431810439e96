// Who the player is from one visit to the next: a name, and the private key to their records.

import { byId, inputById, onClick, onSubmit, setText } from "./dom.js";
import { copyText } from "./invite.js";
import { recall, remember } from "./storage.js";

/** @import {Session} from "./session.js" */

// For a browser that will store nothing.
let lastKey = "";

export const playerKey = {
  recall: () => (lastKey = recall("localStorage", "key", { key: lastKey }).key),
  /** @param {string} key */
  keep(key) {
    remember("localStorage", "key", { key: (lastKey = key) });
  },
};

/** @param {Session} session @param {HTMLInputElement} field */
export function setUpNameField(session, field) {
  field.addEventListener("change", async () => {
    const name = field.value.trim();
    if (name && (await session.rename(name))) remember("localStorage", "player", { name });
    field.value = session.player;
  });
}

/** @param {Session} session @param {string} key @returns {Promise<string>} What came of it. */
async function adopt(session, key) {
  const former = playerKey.recall();
  const reply = await session.query({ type: "hello", key });
  if (reply.type === "error")
    return reply.code === "bad_request" ? "A key is 16 to 128 plain characters." : reply.message;
  playerKey.keep(key);
  inputById("key").value = key;
  inputById("other-key").value = "";
  const wayBack = former && former !== key ? ` To go back, keep your old one: ${former}` : "";
  return `You now play with this key, as ${session.player}.${wayBack}`;
}

/** @param {Session} session */
export function setUpKeyPanel(session) {
  /** @param {string} text */
  const tell = (text) => setText(byId("key-note"), text);
  const showKey = () => (inputById("key").value = playerKey.recall());
  byId("key-panel").addEventListener("toggle", showKey);
  // The key is on screen only when asked for.
  byId("settings").addEventListener("close", () => byId("key-panel").removeAttribute("open"));
  onClick("copy-key", async () =>
    tell((await copyText(showKey())) ? "Key copied. Keep it private." : "Copy it from the box."),
  );
  onSubmit("key-form", async () => tell(await adopt(session, inputById("other-key").value.trim())));
  addEventListener("storage", ({ key, newValue }) => {
    if (key === "slidepuzzle.key" && newValue) session.query({ type: "hello", key: showKey() });
  });
}
