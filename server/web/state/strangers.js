// Racing whoever is online: the ways into a public room, and the offer of a bot if nobody comes.

/** @import {Model} from "./model.js" */
/** @import {JoinRequest} from "./protocol.js" */
/** @import {Session} from "./session.js" */

const LONELY_MS = 10000;

/** @param {number} online It includes us. */
export function onlineLine(online) {
  if (online <= 1) return "Nobody else is online just now.";
  return online === 2 ? "1 other is online." : `${online - 1} others are online.`;
}

/**
 * @param {Session} session @param {Omit<JoinRequest, "type">} how
 * @returns {Promise<string | null>} Why it was refused, if it was.
 */
export async function joinPublicRoom(session, how) {
  const reply = await session.query({ type: "join", ...how });
  if (reply.type === "error") return reply.message;
  const bringsBoard = reply.type === "room" && reply.reclaimed;
  if (!bringsBoard && session.game?.isOver !== false) await session.dealNext();
  return null;
}

/** @param {Session} session @returns {Promise<string | null>} Why it was refused, if it was. */
export async function raceAnyone(session) {
  const { rows, cols } = session.nextDeal;
  const refusal = await joinPublicRoom(session, { any: true, rows, cols });
  if (refusal === null && session.room?.phase === "waiting") await session.send({ type: "ready" });
  return refusal;
}

/** @param {Model} model Whether we are ready in a public room that has nobody else to race. */
export function awaitsStranger({ room, player }) {
  if (!room?.roster.public || room.phase !== "waiting" || !room.member(player)?.ready) return false;
  return !room.roster.players.some((one) => one.player !== player && one.connected && !one.watch);
}

export class BotOffer {
  isOpen = false;
  #timer = 0;
  #changed;

  /** @param {() => void} changed Called when the offer opens. */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Model} model An offer is made once for each wait. */
  follow(model) {
    if (awaitsStranger(model) && model.room?.roster.host === model.player) {
      this.#timer ||= setTimeout(() => {
        this.isOpen = true;
        this.#changed();
      }, LONELY_MS);
      return;
    }
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.isOpen = false;
  }
}
