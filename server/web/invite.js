// The ways into a room: its link, a link for the local network, and a terminal.

import { roomAddress } from "./address.js";
import { byId, inputById, make, setText } from "./dom.js";
import { toast } from "./notices.js";

/** @type {{port?: number, lan?: string}} */
let server = {};

export async function learnServer() {
  server = await fetch("/static/server.json").then(
    (reply) => reply.json(),
    () => ({}),
  );
}

/** @param {string} room */
export function drawInvite(room) {
  const link = location.origin + roomAddress(room);
  if (inputById("link").value !== link) inputById("link").value = link;
  byId("lan").hidden = !server.lan;
  setText(
    byId("lan-link"),
    server.lan ? `http://${server.lan}:${location.port}${roomAddress(room)}` : "",
  );
  byId("terminal").hidden = !server.port;
  setText(byId("terminal-command"), `nc ${server.lan ?? location.hostname} ${server.port}`);
  setText(byId("terminal-join"), `join ${/\s/.test(room) ? JSON.stringify(room) : room}`);
}

// Plain HTTP has no navigator.clipboard.
/** @param {string} text */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = make("textarea", "unseen", text);
  field.readOnly = true;
  // All that is outside a modal dialog is inert.
  (focused?.closest("dialog") ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return isCopied;
}

/** @param {string} text */
export async function copyText(text) {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  return isCopied || copyBySelection(text);
}

/** @param {string} link @param {(text: string) => void} tell */
export async function copyLink(link, tell = toast) {
  tell((await copyText(link)) ? "Link copied. Send it to a friend." : `Copy this link: ${link}`);
}
