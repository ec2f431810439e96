// Click, tap, swipe and hover on the board.

import { slideFrom } from "../state/board.js";
import { clock } from "../state/clock.js";
import { settings } from "../state/settings.js";
import { byId } from "./dom.js";

/** @import {Direction} from "../state/board.js" */
/** @import {Session} from "../state/session.js" */
/** @import {BoardView} from "./board_view.js" */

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
  /** @type {Map<number, {x: number, y: number, cell: number | null, swiped: Direction | null}>} */
  const fingers = new Map();

  /** @param {number | null} cell */
  const slideOf = (cell) =>
    session.game && cell !== null ? slideFrom(session.game.board, cell) : [];

  /** @param {number | null} cell @param {Event} event */
  const slide = (cell, event) => cell !== null && session.slide(cell, clock.timeOf(event));

  // A finger may turn corners without lifting; each leg is one swipe.
  /** @param {PointerEvent} event */
  function followFinger(event) {
    const finger = fingers.get(event.pointerId);
    const direction = finger && swipeDirection(event.clientX - finger.x, event.clientY - finger.y);
    if (!finger || !direction) return;
    const run = finger.swiped ? [] : slideOf(finger.cell);
    if (direction !== finger.swiped)
      session.play(run[0] === direction ? run : [direction], clock.timeOf(event));
    Object.assign(finger, { x: event.clientX, y: event.clientY, swiped: direction });
  }

  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const cell = view.cellAt(event);
    if (event.pointerType === "mouse" || settings.hover) slide(cell, event);
    else fingers.set(event.pointerId, { x: event.clientX, y: event.clientY, cell, swiped: null });
  });
  board.addEventListener("pointermove", (event) => {
    if (!settings.hover) return followFinger(event);
    // A fast pointer crosses several cells in a frame. Plain HTTP has no coalesced events.
    const points = event.getCoalescedEvents?.() ?? [];
    for (const point of points.length > 0 ? points : [event]) slide(view.cellAt(point), point);
  });
  board.addEventListener("pointerup", (event) => {
    const finger = fingers.get(event.pointerId);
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
