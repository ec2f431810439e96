// The ways into a room: its link, a link for the local network, and a terminal.

import { roomAddress } from "../state/address.js";
import { byId, inputById, setText } from "./dom.js";

/** @type {{port?: number, lan?: string}} */
let server = {};

export async function learnServer() {
  server = await fetch("/static/server.json").then(
    (reply) => reply.json(),
    () => ({}),
  );
}

/** The page's origin as another device would reach it. */
export function sharedOrigin() {
  return server.lan ? `http://${server.lan}:${location.port}` : location.origin;
}

/** @param {string} room */
export function drawInvite(room) {
  const link = location.origin + roomAddress(room);
  if (inputById("link").value !== link) inputById("link").value = link;
  byId("lan").hidden = !server.lan;
  setText(byId("lan-link"), server.lan ? sharedOrigin() + roomAddress(room) : "");
  byId("terminal").hidden = !server.port;
  setText(byId("terminal-command"), `nc ${server.lan ?? location.hostname} ${server.port}`);
  setText(byId("terminal-join"), `join ${/\s/.test(room) ? JSON.stringify(room) : room}`);
}
