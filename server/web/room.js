// What the page knows of its room, built from the server's events.

import { formatSolve, ordinal } from "./words.js";

/** @import {Message, Racer, Results, Roster} from "./protocol.js" */
/** @typedef {{player?: string, text: string}} Line Chat, or news if there is no player. */

const LOG_MAX_LINES = 200;

export class Room {
  /** @type {Racer[]} The leader first. */
  racers = [];
  /** @type {Results | null} */
  results = null;
  /** @type {Line[]} */
  log = [];
  /** When GO comes, or came, on the page's clock. */
  goAt = 0;

  /** @param {string} code @param {Roster} roster */
  constructor(code, roster) {
    this.code = code;
    this.roster = roster;
  }

  get phase() {
    return this.roster.phase;
  }

  /** @param {string} name */
  member(name) {
    return this.roster.players.find(({ player }) => player === name);
  }

  /** @param {Message} message @param {number} now */
  hear(message, now) {
    switch (message.type) {
      case "room":
        this.roster = message;
        if (message.phase !== "waiting") this.results = null;
        if (message.phase === "countdown") this.racers = [];
        if (message.note) this.#note({ text: message.note });
        break;
      case "countdown":
        this.goAt = now + message.ms;
        break;
      case "go":
        this.goAt = now;
        this.racers = this.roster.players
          .filter(({ status }) => status)
          .map(({ player }) => ({ player, tiles: message.tiles, moves: 0, percent: 0 }));
        break;
      case "progress":
        this.racers = message.players;
        this.goAt = now - message.elapsed_ms;
        break;
      case "solved": {
        const deed = message.place ? `finished ${ordinal(message.place)}` : "solved a warm-up";
        this.#note({
          text: `${message.player} ${deed} in ${formatSolve(message.moves, message.elapsed_ms)}.`,
        });
        break;
      }
      case "results":
        this.results = message;
        break;
      case "said":
        this.#note({ player: message.player, text: message.text });
    }
  }

  /** @param {Line} line */
  #note(line) {
    this.log = [...this.log, line].slice(-LOG_MAX_LINES);
  }
}
