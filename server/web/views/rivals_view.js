// The live boards beside the player's own: those of a race's rivals, or of a challenger's ghost.

import { ghostRest } from "../state/challenge.js";
import { boardOf } from "../state/room.js";
import { settings } from "../state/settings.js";
import { formatProgress, shownName } from "../state/words.js";
import { byId, make, setText } from "./dom.js";
import { drawMiniBoard } from "./mini_board.js";
import { badgeFor } from "./roster_view.js";

/** @import {ProgressPlayersItem} from "../state/protocol.js" */
/** @import {Room} from "../state/room.js" */
/** @import {Session} from "../state/session.js" */
/**
 * @typedef {object} Rival
 * @property {ProgressPlayersItem} racer
 * @property {{rows: number, cols: number}} size That of the first board.
 * @property {string} name
 * @property {string} kind As for a badge.
 * @property {string} rest Why it stands still, if it does.
 */

function makeCard() {
  const bar = Object.assign(make("progress", ""), { max: 100 });
  return make("li", "", make("canvas", ""), make("bdi", "name"), bar, make("small", ""));
}

/** @param {Element} card @param {Rival} rival */
function drawCard(card, { racer, size, name, kind, rest }) {
  const [canvas, label, bar, detail] = card.children;
  drawMiniBoard(/** @type {HTMLCanvasElement} */ (canvas), boardOf(racer, size), settings.colours);
  label.replaceChildren(...badgeFor(kind), name);
  Object.assign(bar, { value: racer.percent, ariaLabel: `${name}'s progress` });
  setText(detail, rest || formatProgress(racer));
}

/** @param {Rival[]} rivals */
function drawCards(rivals) {
  const list = byId("rivals");
  while (list.children.length > rivals.length) list.lastChild?.remove();
  while (list.children.length < rivals.length) list.append(makeCard());
  rivals.forEach((rival, index) => drawCard(list.children[index], rival));
}

/** @param {Session} session @param {Room} room */
export function drawRivals(session, room) {
  const racers =
    room.phase === "racing" ? room.racers.filter(({ player }) => player !== session.player) : [];
  drawCards(
    racers.map((racer) => ({
      racer,
      size: room.roster,
      name: room.nameOf(racer),
      kind: room.kindOf(racer.player),
      rest: room.isLooking(racer.player) ? "Still looking…" : "",
    })),
  );
}

/** @param {Session} session */
export function drawGhost({ ghost, game }) {
  if (!ghost || !game) return drawCards([]);
  const [racer] = ghost.players;
  const name = shownName(racer);
  drawCards([{ racer, size: game.kind, name, kind: "ghost", rest: ghostRest(ghost) }]);
}
