// Brings the server's session to where the address says: by resuming it, or by making good what
// the server has lost. A drop may come at any step, and the next greeting then finishes the job.

import { dailyAddress, dealOf, explainDeal, roomOf, seedAddress } from "./address.js";
import { OFFLINE } from "./link.js";

/** @import {Game} from "./game.js" */
/** @import {Link} from "./link.js" */
/** @import {Message, Request, Roster} from "./protocol.js" */
/** @import {Room} from "./room.js" */
/** @import {Host, Session} from "./session.js" */

const REPEAT_MS = 1000;

class Dropped extends Error {}

export class Greeting {
  /** Whether the server has shown a board on this connection. */
  hasServerBoard = false;
  /** @type {{address: string, room: Room | null, watch: boolean, game: Game | null} | null} */
  #lost = null;
  #isRestored = false;
  #session;
  #link;
  #notify;
  #key;

  /** @param {Session} session @param {Link} link @param {Host} host */
  constructor(session, link, { notify, key }) {
    this.#session = session;
    this.#link = link;
    this.#notify = notify;
    this.#key = key;
  }

  /** For a new connection. */
  greet() {
    return this.#unlessDropped(async () => {
      await this.#identify();
      await this.#followAddress();
    });
  }

  /** For a new address. */
  travel() {
    this.#session.memory.address = "";
    return this.#unlessDropped(() => this.#followAddress());
  }

  /** @param {string} address @returns The chat that was last seen there. */
  logAt(address) {
    const { memory } = this.#session;
    return address === (this.#lost ?? memory).address ? memory.log : [];
  }

  /** @param {() => Promise<void>} steps @returns {Promise<boolean>} Whether they were all taken. */
  async #unlessDropped(steps) {
    try {
      await steps();
      await this.#catchUp();
    } catch (error) {
      if (error instanceof Dropped) return false;
      throw error;
    }
    this.#lost = null;
    return true;
  }

  /** @param {Request} request */
  async #ask(request) {
    const reply = await this.#link.ask(request);
    if (reply === OFFLINE) throw new Dropped();
    return reply;
  }

  /** @param {Request} request */
  async #send(request) {
    const reply = await this.#ask(request);
    if (reply.type === "error") this.#notify(reply.message);
  }

  /**
   * Our seat may be on a node that this one cannot reach just now.
   * @param {() => Promise<Message>} ask
   */
  async #insist(ask) {
    for (let tries = 0; ; tries++) {
      const reply = await ask();
      if (!isBusy(reply)) return reply;
      if (tries === 0) this.#notify(`Waiting to rejoin. ${reply.message}`);
      if (!(await this.#link.pause(REPEAT_MS))) throw new Dropped();
    }
  }

  /** @param {string} token */
  async #resume(token) {
    const [reply] = await Promise.all([this.#ask({ type: "resume", token }), this.#catchUp()]);
    return reply;
  }

  // The reply follows every event that earlier requests bring.
  #catchUp() {
    return this.#ask({ type: "ping" });
  }

  async #identify() {
    const session = this.#session;
    const { memory, room, game, player } = session;
    const { token, address, name } = memory;
    this.hasServerBoard = false;
    if (token) {
      const reply = await this.#insist(() => this.#resume(token));
      if (reply.type !== "hello" || reply.restored) {
        this.#isRestored = reply.type === "hello";
        this.#lost ??= { address, room, watch: room?.isWatcher(player) ?? false, game };
        Object.assign(memory, { address: "", outcome: {} });
        session.room = null;
      }
    }
    // It goes first, since a hello without one is given a new key.
    const key = this.#key.recall();
    if (key) this.#link.ask({ type: "hello", key });
    if (memory.address) return;
    if (name) this.#link.ask({ type: "hello", name });
    await this.#ask({ type: "hello", lobby: false });
  }

  async #followAddress() {
    const session = this.#session;
    const code = roomOf(session.address);
    const isAsLeft = session.memory.address === session.address;
    if (this.#lost?.address !== session.address) this.#lost = null;
    if (code && !isAsLeft) await this.#join(code);
    else if (code && !session.room) this.#notify("You are no longer in the room.");
    else if (!code && session.room && !isAsLeft) await this.#send({ type: "leave" });
    if (!this.#isBoardWanted(isAsLeft)) await this.#deal();
    this.#tellOfLoss();
  }

  /** @param {string} code */
  async #join(code) {
    const join = () => this.#ask({ type: "join", room: code, watch: this.#lost?.watch });
    const reply = await (this.#lost ? this.#insist(join) : join());
    if (reply.type === "error") this.#notify(reply.message);
    const before = this.#lost?.room?.roster;
    if (before && reply.type === "room" && reply.host === this.#session.player)
      await this.#restoreSetup(before);
  }

  /** @param {Roster} before */
  async #restoreSetup({ rows, cols, shuffle, countdown_ms, limit_ms }) {
    const reply = await this.#ask({ type: "setup", rows, cols, shuffle, countdown_ms });
    // A limit that nobody chose must go on suiting the size.
    if (reply.type === "room" && reply.limit_ms !== limit_ms)
      await this.#ask({ type: "setup", limit_ms });
  }

  /** @param {boolean} isAsLeft Whether the session already showed this address. */
  #isBoardWanted(isAsLeft) {
    const { game, room, address, player } = this.#session;
    if (!this.hasServerBoard || !game || (game.isRace && !room)) return false;
    if (isAsLeft || this.#lost) return true;
    if (room) return game.isRace ? room.isPlaying(player) : !game.isOver;
    const { board, seed, shuffle, daily } = game;
    if (daily) return !game.isOver && game.moves > 0 && address === dailyAddress(board);
    return !game.isOver && seed !== null && address === seedAddress({ ...board, seed, shuffle });
  }

  async #deal() {
    const session = this.#session;
    const lost = this.#lost?.game;
    if (lost && canGoOn(lost)) return this.#send({ type: "new", ...lost.board });
    if (!roomOf(session.address)) {
      const deal = dealOf(session.address);
      const reply = await this.#ask({ type: "new", ...deal });
      if (reply.type !== "error") return;
      this.#notify(explainDeal(deal) ?? reply.message);
    }
    await this.#send(session.nextDeal);
  }

  #tellOfLoss() {
    if (!this.#lost) return;
    const { room, game } = this.#lost;
    if (this.#isRestored)
      this.#notify("The server restarted. Your board goes on as a solo game, and will not rank.");
    else if (room && room.phase !== "waiting") this.#notify("The server no longer had your race.");
    else if (!game) this.#notify("The server no longer had your game, so it begins again.");
    else if (canGoOn(game))
      this.#notify("The server no longer had your game, so it goes on from here as a new one.");
  }
}

/** @param {Message} reply @returns {reply is Message & {type: "error", code: "busy"}} */
function isBusy(reply) {
  return reply.type === "error" && reply.code === "busy";
}

/** @param {Game} game */
function canGoOn(game) {
  return game.moves > 0 && !game.isOver && !game.isRace;
}
