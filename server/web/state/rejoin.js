// Gets the player to the room or board that the address names, on every new connection. It resumes
// the session if it can, and otherwise rebuilds what the server has lost. The connection may drop
// again at any step, and the next connection then finishes the job.

import { dailyAddress, dealOf, explainDeal, roomOf, seedAddress } from "./address.js";
import { OFFLINE } from "./link.js";

/** @import {Game} from "./game.js" */
/** @import {Link, Reply} from "./link.js" */
/** @import {Model} from "./model.js" */
/** @import {ErrorMessage, Request} from "./protocol.js" */
/** @import {Roster} from "./room.js" */

const REPEAT_MS = 1000;

class Dropped extends Error {}

export class Rejoin {
  #isRestored = false;
  #model;
  #link;
  #notify;
  #key;

  /**
   * @param {Model} model @param {Link} link
   * @param {{notify(text: string): void, key: {recall(): string}}} host
   */
  constructor(model, link, { notify, key }) {
    this.#model = model;
    this.#link = link;
    this.#notify = notify;
    this.#key = key;
  }

  /** Says who we are, then goes to the address. */
  afterConnecting() {
    return this.#unlessDropped(async () => {
      await this.#identify();
      await this.#followAddress();
    });
  }

  /** Goes to a new address on the same connection. */
  afterNavigating() {
    this.#model.memory.address = "";
    return this.#unlessDropped(() => this.#followAddress());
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
    this.#model.lost = null;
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
   * Repeats a request while the answer is `busy`, which means that the node with our room cannot
   * be reached just now.
   * @param {() => Promise<Reply>} ask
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

  // The pong comes after every event that earlier requests caused.
  #catchUp() {
    return this.#ask({ type: "ping" });
  }

  async #identify() {
    const model = this.#model;
    const { memory, room, game, player } = model;
    const { token, address, name } = memory;
    model.hasServerBoard = false;
    if (token) {
      const reply = await this.#insist(() => this.#resume(token));
      if (reply.type !== "hello" || reply.restored) {
        this.#isRestored = reply.type === "hello";
        model.lost ??= { address, room, watch: room?.isWatcher(player) ?? false, game };
        Object.assign(memory, { address: "", outcome: {} });
        model.room = null;
      }
    }
    // The key goes first, since the server answers a hello that has none with a new key.
    const key = this.#key.recall();
    if (key) this.#link.ask({ type: "hello", key });
    if (memory.address) return;
    if (name) this.#link.ask({ type: "hello", name });
    await this.#ask({ type: "hello", lobby: false });
  }

  async #followAddress() {
    const model = this.#model;
    const code = roomOf(model.address);
    const isAsLeft = model.memory.address === model.address;
    if (model.lost?.address !== model.address) model.lost = null;
    if (code && !isAsLeft) await this.#join(code);
    else if (code && !model.room) this.#notify("You are no longer in the room.");
    else if (!code && model.room && !isAsLeft) await this.#send({ type: "leave" });
    if (!this.#isBoardWanted(isAsLeft)) await this.#deal();
    this.#tellOfLoss();
  }

  /** @param {string} code */
  async #join(code) {
    const join = () => this.#ask({ type: "join", room: code, watch: this.#model.lost?.watch });
    const reply = await (this.#model.lost ? this.#insist(join) : join());
    if (reply.type === "error") this.#notify(reply.message);
    const before = this.#model.lost?.room?.roster;
    if (before && reply.type === "room" && reply.host === this.#model.player)
      await this.#restoreSetup(before);
  }

  /** @param {Roster} before */
  async #restoreSetup({ rows, cols, shuffle, countdown_ms, limit_ms }) {
    const reply = await this.#ask({ type: "setup", rows, cols, shuffle, countdown_ms });
    // The limit is set only if it differs, so that a default one goes on following the size.
    if (reply.type === "room" && reply.limit_ms !== limit_ms)
      await this.#ask({ type: "setup", limit_ms });
  }

  /** @param {boolean} isAsLeft Whether the session already showed this address. */
  #isBoardWanted(isAsLeft) {
    const { game, room, address, player } = this.#model;
    if (!this.#model.hasServerBoard || !game || (game.isRace && !room)) return false;
    if (isAsLeft || this.#model.lost) return true;
    if (room) return game.isRace ? room.isPlaying(player) : !game.isOver;
    const { board, seed, shuffle, daily } = game;
    if (daily) return !game.isOver && game.moves > 0 && address === dailyAddress(board);
    return !game.isOver && seed !== null && address === seedAddress({ ...board, seed, shuffle });
  }

  async #deal() {
    const model = this.#model;
    const lost = model.lost?.game;
    if (lost && canGoOn(lost)) return this.#send({ type: "new", ...lost.board });
    if (!roomOf(model.address)) {
      const deal = dealOf(model.address);
      const reply = await this.#ask({ type: "new", ...deal });
      if (reply.type !== "error") return;
      this.#notify(explainDeal(deal) ?? reply.message);
    }
    await this.#send(model.nextDeal);
  }

  #tellOfLoss() {
    if (!this.#model.lost) return;
    const { room, game } = this.#model.lost;
    if (this.#isRestored)
      this.#notify("The server restarted. Your board goes on as a solo game, and will not rank.");
    else if (room && room.phase !== "waiting") this.#notify("The server no longer had your race.");
    else if (!game) this.#notify("The server no longer had your game, so it begins again.");
    else if (canGoOn(game))
      this.#notify("The server no longer had your game, so it goes on from here as a new one.");
  }
}

/** @param {Reply} reply @returns {reply is ErrorMessage & {code: "busy"}} */
function isBusy(reply) {
  return reply.type === "error" && reply.code === "busy";
}

/** @param {Game} game */
function canGoOn(game) {
  return game.moves > 0 && !game.isOver && !game.isRace;
}
