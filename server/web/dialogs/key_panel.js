// The part of Settings that shows the player's private key, and takes one from another device.

import { playerKey } from "../state/player_key.js";
import { copyText } from "../views/clipboard.js";
import { byId, inputById, onClick, onSubmit, setText } from "../views/dom.js";

/** @import {Session} from "../state/session.js" */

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
