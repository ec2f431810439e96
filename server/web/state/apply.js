// Applies one message from the server to the model. It sends nothing, and returns what the session
// should do next.

import { boardAddress, roomAddress } from "./address.js";
import { Game } from "./game.js";
import { receiptNotice } from "./ranking_text.js";
import { isRoster, Room } from "./room.js";

/** @import {State} from "./game.js" */
/** @import {Model} from "./model.js" */
/** @import {ErrorMessage, Message, Request, RoomMessage} from "./protocol.js" */
/**
 * @typedef {object} FollowUp
 * @property {string | null} [notice] Words to show the player.
 * @property {string} [key] A new private key to keep.
 * @property {"recheck_board" | "ask_for_board" | "drop_queued_moves" | "deal" | "close"} [next]
 */

/**
 * @param {Model} model @param {Message} message
 * @param {Request | undefined} request The one that it answers; an event answers none.
 * @param {number} now @returns {FollowUp}
 */
export function applyMessage(model, message, request, now) {
  const followUp = applyToPlayer(model, message, request, now);
  model.room?.hear(message, now);
  return followUp;
}

/** @type {typeof applyMessage} */
function applyToPlayer(model, message, request, now) {
  const { game, memory } = model;
  switch (message.type) {
    case "hello":
      model.player = message.player;
      memory.token = message.token;
      memory.name &&= message.player;
      return { key: message.key, notice: message.note };
    case "state":
    case "go":
      return message.watch ? {} : applyState(model, message, request, now);
    case "solved":
      if (message.player === model.player && game?.solved) game.settle(message);
      return {};
    case "par":
      game?.learnPar(message);
      return {};
    case "saved":
    case "unsaved":
    case "best":
      // These may come after the next board has been dealt.
      return game?.takeReceipt(message) ? {} : { notice: receiptNotice(message) };
    case "room":
      return applyRoom(model, message);
    case "results":
      return game?.isRace && !game.isOver ? { next: "recheck_board" } : {};
    case "error":
      return applyError(model, message, request);
    case "bye":
      if (message.reason !== "resumed") return { notice: message.message };
      model.status = "elsewhere";
      return { next: "close" };
    default:
      return {};
  }
}

/**
 * @param {Model} model @param {State} state @param {Request | undefined} request
 * @param {number} now @returns {FollowUp}
 */
function applyState(model, state, request, now) {
  // A report tells how the board stands. Any other `state`, and `go`, replaces the board.
  const isReport = state.type === "state" && (!request || request.type === "state");
  model.isStalled = false;
  if (isReport && !request && mayMissMoves(model, state)) return { next: "ask_for_board" };

  if (isReport && model.game?.reconcile(state)) model.game.correctClock(state.elapsed_ms, now);
  else model.game = new Game(state, now);
  if (state.solved && model.memory.outcome.startSeq === state.start_seq)
    model.game.outcome = model.memory.outcome;
  if (model.room && !isReport) model.room.results = null;
  model.boardAddress = boardAddress(state) ?? model.boardAddress;
  model.hasServerBoard = true;
  return state.type === "go" ? { next: "drop_queued_moves" } : {};
}

/**
 * A `state` that came unasked may have been sent before our latest moves arrived. Only one that we
 * ask for is sure to include them all.
 * @param {Model} model @param {State} state
 */
function mayMissMoves({ game, status }, { start_seq, stopped }) {
  if (status !== "online" || stopped || !game) return false;
  return game.startSeq === start_seq && game.hasMovesInFlight;
}

/** @param {Model} model @param {RoomMessage} message @returns {FollowUp} */
function applyRoom(model, message) {
  if (isRoster(message)) {
    if (message.room !== model.room?.code)
      model.room = new Room(message, model.logAt(roomAddress(message.room)));
    return {};
  }
  const hasLeft = model.room && model.status === "online";
  const wasStalled = model.isStalled;
  model.room = null;
  model.isStalled = false;
  const notice = hasLeft ? message.note : null;
  if (hasLeft && model.game?.isRace) return { notice, next: "deal" };
  return wasStalled ? { notice, next: "recheck_board" } : { notice };
}

/**
 * @param {Model} model @param {ErrorMessage} error @param {Request | undefined} request
 * @returns {FollowUp}
 */
function applyError(model, { code }, request) {
  if (code === "busy" && (request?.type === "move" || request?.type === "state"))
    model.isStalled = true;
  else if (request?.type === "move" && request.start_seq === model.game?.startSeq)
    return { next: "recheck_board" };
  return {};
}
