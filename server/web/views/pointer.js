// Click, tap, swipe and hover on the board.

import { slideFrom } from "../state/board.js";
import { clock } from "../state/clock.js";
import { settings } from "../state/settings.js";
import { byId } from "./dom.js";

/** @import {Direction} from "../state/board.js" */
/** @import {Session} from "../state/session.js" */
/** @import {BoardView} from "./board_view.js" */
/**
 * @typedef {{x: number, y: number, cell: number | null, swiped: Direction | null, stage?: number}}
 *   Finger
 */

const SWIPE_PX = 18;

/** @param {number} right @param {number} down @returns {Direction | null} */
function swipeDirection(right, down) {
  if (Math.hypot(right, down) < SWIPE_PX) return null;
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "R" : "L";
  return down > 0 ? "D" : "U";
}

/** @param {Session} session @param {BoardView} view */
export function setUpPointer(session, view) {
  const board = byId("board");
  /** @type {Map<number, Finger>} */
  const fingers = new Map();
  /** @type {{stage?: number, restingCell: number | null}} */
  const hover = { stage: 1, restingCell: null };

  /** @param {PointerEvent} event A finger that came down on an earlier stage has done its work. */
  function fingerOf({ pointerId }) {
    const finger = fingers.get(pointerId);
    return finger?.stage === session.game?.stage ? finger : undefined;
  }

  /** @param {number | null} cell */
  const slideOf = (cell) =>
    session.game && cell !== null ? slideFrom(session.game.board, cell) : [];

  /** @param {number | null} cell @param {Event} event */
  const slide = (cell, event) => cell !== null && session.slide(cell, clock.timeOf(event));

  // A finger may turn corners without lifting; each leg is one swipe.
  /** @param {PointerEvent} event */
  function followFinger(event) {
    const finger = fingerOf(event);
    const direction = finger && swipeDirection(event.clientX - finger.x, event.clientY - finger.y);
    if (!finger || !direction) return;
    const run = finger.swiped ? [] : slideOf(finger.cell);
    if (direction !== finger.swiped)
      session.play(run[0] === direction ? run : [direction], clock.timeOf(event));
    Object.assign(finger, { x: event.clientX, y: event.clientY, swiped: direction });
  }

  // The tile that a new stage puts under the pointer stays still until the pointer has left it.
  /** @param {PointerEvent} point */
  function followHover(point) {
    const [cell, stage] = [view.cellAt(point), session.game?.stage];
    if (stage !== hover.stage) Object.assign(hover, { stage, restingCell: cell });
    if (cell === hover.restingCell) return;
    hover.restingCell = null;
    slide(cell, point);
  }

  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const [cell, stage] = [view.cellAt(event), session.game?.stage];
    if (event.pointerType === "mouse" || settings.hover) slide(cell, event);
    else fingers.set(event.pointerId, { x: event.clientX, y: event.clientY, cell, swiped: null, stage });
  });
  board.addEventListener("pointermove", (event) => {
    if (!settings.hover) return followFinger(event);
    // A fast pointer crosses several cells in a frame. Plain HTTP has no coalesced events.
    const points = event.getCoalescedEvents?.() ?? [];
    const stage = session.game?.stage;
    for (const point of points.length > 0 ? points : [event])
      if (session.game?.stage === stage) followHover(point);
  });
  board.addEventListener("pointerup", (event) => {
    const finger = fingerOf(event);
    if (finger && !finger.swiped) slide(finger.cell, event);
    fingers.delete(event.pointerId);
  });
  board.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  // A screen reader may click with no pointer.
  board.addEventListener("click", (event) => {
    const tile = /** @type {HTMLElement} */ (event.target).dataset.tile;
    if (event.detail === 0 && tile && session.game)
      slide(session.game.board.tiles.indexOf(+tile), event);
  });
}
