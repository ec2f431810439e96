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
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return isCopied;
}

/** @param {string} link */
export async function copyLink(link) {
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  toast(
    isCopied || copyBySelection(link)
      ? "Link copied. Send it to a friend."
      : `Copy this link: ${link}`,
  );
}
