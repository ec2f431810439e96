// The link back to the last kept room that this browser was in.

import { roomAddress } from "../state/address.js";
import { forget, recall, remember } from "../state/storage.js";
import { byId, setText } from "./dom.js";

/** @import {Room, Roster} from "../state/room.js" */

/** @type {Roster | undefined | null} */
let drawn = null;

/** @param {Room | null} room */
export function drawLastRoom(room) {
  if (room?.roster === drawn) return;
  drawn = room?.roster;
  const { code } = recall("localStorage", "last_room", { code: "" });
  if (room?.roster.keep) remember("localStorage", "last_room", { code: room.code });
  else if (room?.code === code) forget("localStorage", "last_room");
  const link = byId("last-room");
  link.hidden = !code;
  link.setAttribute("href", roomAddress(code));
  setText(link, `Back to room ${code}`);
}
