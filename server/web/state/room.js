// What the page knows of its room, built from the server's events.

import { formatSolve, ordinal } from "./words.js";

/** @import {Message, ProgressPlayersItem, ResultsMessage, RoomMessage} from "./protocol.js" */
/**
 * @typedef {RoomMessage & {room: string}
 *   & Required<Pick<RoomMessage, "phase" | "rows" | "cols" | "countdown_ms" | "limit_ms">>} Roster
 */
/** @typedef {{player?: string, text: string}} Line Chat, or news if there is no player. */

const LOG_MAX_LINES = 200;

/**
 * In the lobby, a `room` message names no room and has no setup.
 * @param {RoomMessage} message @returns {message is Roster}
 */
export function isRoster(message) {
  return message.room !== null;
}

export class Room {
  /** @type {ProgressPlayersItem[]} The leader first. */
  racers = [];
  /** @type {ResultsMessage | null} */
  results = null;
  /** When GO comes, or came, on the page's clock. */
  goAt = 0;
  /**
   * The last roster from between races. In a race, `watch` also marks those who only came late.
   * @type {Roster | null}
   */
  #restingRoster = null;

  /** @param {Roster} roster @param {Line[]} log */
  constructor(roster, log) {
    this.code = roster.room;
    this.roster = roster;
    this.log = log;
  }

  get phase() {
    return this.roster.phase;
  }

  /** @param {string} name */
  member(name) {
    return this.roster.players.find(({ player }) => player === name);
  }

  /** @param {string} name @returns What plays that seat, if it is not a person. */
  kindOf(name) {
    const member = this.member(name);
    if (member?.ghost) return "ghost";
    return member?.bot ? "bot" : "";
  }

  /** @param {string} name */
  label(name) {
    const kind = this.kindOf(name);
    return kind ? `${name} (${kind})` : name;
  }

  /** @param {string} name One who is not listed is a watcher, as only watchers are left out. */
  isWatcher(name) {
    const players = this.#restingRoster?.players;
    return players ? (players.find(({ player }) => player === name)?.watch ?? true) : false;
  }

  /** @param {string} name */
  isPlaying(name) {
    return this.member(name)?.status === "playing";
  }

  /** @param {string} name A racer who is done need not wait for the rest. */
  canGetReady(name) {
    if (this.phase === "waiting") return !this.isWatcher(name);
    return this.phase === "racing" && Boolean(this.member(name)?.status) && !this.isPlaying(name);
  }

  /** @param {Message} message @param {number} now */
  hear(message, now) {
    switch (message.type) {
      case "room":
        if (!isRoster(message)) break;
        this.roster = message;
        if (message.phase === "waiting") this.#restingRoster = message;
        else this.results = null;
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
        const score = formatSolve(message.moves, message.elapsed_ms);
        const help = message.assisted ? ", with help" : "";
        this.#note({ text: `${this.label(message.player)} ${deed} in ${score}${help}.` });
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
