// A room as a scoreboard knows it: what the page knows, and who has finished the race under way.

import { Room } from "../state/room.js";

/** @import {Message, SolvedMessage} from "../state/protocol.js" */

export class WatchedRoom extends Room {
  /** @type {SolvedMessage[]} Those of this race that were heard. */
  solves = [];

  /** Those who race, without the watchers. */
  get entrants() {
    return this.roster.players.filter(({ watch }) => !watch);
  }

  get stillRacing() {
    return this.entrants.filter(({ player, status }) => status === "playing" && !this.#has(player));
  }

  /** Those who finished before this connection began, whose times only the results will give. */
  get earlyFinishers() {
    return this.entrants.filter((one) => one.status === "finished" && !this.#has(one.player));
  }

  /** @param {string} handle */
  #has(handle) {
    return this.solves.some(({ player }) => player === handle);
  }

  /** @param {string} from @param {string} to */
  rename(from, to) {
    if (!this.member(to))
      for (const solve of this.solves) if (solve.player === from) solve.player = to;
    super.rename(from, to);
  }

  /** @param {Message} message @param {number} now */
  hear(message, now) {
    super.hear(message, now);
    if (this.phase !== "racing") this.solves = [];
    else if (message.type === "solved" && this.#isFinish(message)) this.solves.push(message);
  }

  /** @param {SolvedMessage} solve A warm-up is announced too. */
  #isFinish({ player, place, place_follows }) {
    return Boolean((place || place_follows) && this.member(player)?.status) && !this.#has(player);
  }
}
