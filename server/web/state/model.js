// What the page knows: who the player is, their game and their room. The views draw from it.

import { roomOf } from "./address.js";

/** @import {Game, Outcome} from "./game.js" */
/** @import {NewRequest} from "./protocol.js" */
/** @import {Line, Room} from "./room.js" */
/**
 * @typedef {object} Memory What a tab keeps across a reload. Replace a value and never change it
 * in place, since main.js saves only when one is no longer the same object.
 * @property {string} token
 * @property {string} address Where the token's session is; empty until it is anywhere.
 * @property {string} name
 * @property {Line[]} log The chat of the room at that address.
 * @property {Outcome} outcome What the server said of the session's last solve.
 *
 * @typedef {{address: string, room: Room | null, watch: boolean, game: Game | null}} Lost
 */

export class Model {
  /** @type {"connecting" | "online" | "offline" | "elsewhere"} */
  status = "connecting";
  /** True while the server cannot reach the node that has our room. Moves wait for a `state`. */
  isStalled = false;
  player = "";
  /** @type {Game | null} */
  game = null;
  /** @type {Room | null} */
  room = null;
  /** Whether the server has sent a board on this connection. */
  hasServerBoard = false;
  /** @type {Lost | null} What we had when the server lost it. Rejoining rebuilds it from this. */
  lost = null;

  /** @param {Memory} memory @param {string} address The one that was opened. */
  constructor(memory, address) {
    this.memory = memory;
    this.address = address;
    /** The address to show outside a room. */
    this.boardAddress = roomOf(address) ? "/" : address;
  }

  get isRacing() {
    return Boolean(this.room?.phase === "racing" && this.game?.isRace && !this.game.isOver);
  }

  get isWatching() {
    return this.room?.phase === "racing" && (this.room.member(this.player)?.watch ?? true);
  }

  get canMove() {
    const isHidden = this.room?.phase === "countdown" || this.isWatching || this.room?.results;
    return this.game?.isOver === false && !isHidden && this.status !== "elsewhere";
  }

  /** @returns {NewRequest} The request for another board like this one, or like the room's. */
  get nextDeal() {
    const like =
      this.room?.roster ?? (this.game && { ...this.game.board, shuffle: this.game.shuffle });
    return { type: "new", rows: like?.rows, cols: like?.cols, shuffle: like?.shuffle };
  }

  /** @param {string} address @returns The chat that was last seen there. */
  logAt(address) {
    return address === (this.lost ?? this.memory).address ? this.memory.log : [];
  }
}
