// The boards of the leaders among those who are still racing.

import { boardOf } from "../state/room.js";
import { settings } from "../state/settings.js";
import { formatProgress } from "../state/words.js";
import { byId, make, setText, setVariables } from "../views/dom.js";
import { drawMiniBoard } from "../views/mini_board.js";
import { badgeFor } from "../views/roster_view.js";

/** @import {ProgressPlayersItem} from "../state/protocol.js" */
/** @import {WatchedRoom} from "./watched_room.js" */

const BOARDS_MAX = 10;
const ONE_ROW_MAX = 3;

/** @type {ProgressPlayersItem[]} */
let shown = [];

function makeCard() {
  const bar = Object.assign(make("progress", ""), { max: 100 });
  return make("li", "", make("canvas", ""), bar, make("p", ""), make("span", "detail"));
}

/** @param {Element} card @param {WatchedRoom} room @param {ProgressPlayersItem} racer */
function drawCard(card, room, racer) {
  const [canvas, bar, name, detail] = card.children;
  const { player, percent } = racer;
  const board = boardOf(racer, room.roster);
  drawMiniBoard(/** @type {HTMLCanvasElement} */ (canvas), board, settings.colours);
  Object.assign(bar, { value: percent });
  name.replaceChildren(make("bdi", "", room.nameOf(racer)), ...badgeFor(room.kindOf(player)));
  setText(detail, room.member(player)?.connected ? formatProgress(racer) : "away");
}

/**
 * A board that changed places with every change of the lead could not be followed.
 * @param {ProgressPlayersItem[]} racers
 */
function inSamePlaces(racers) {
  const newcomers = racers.filter(({ player }) => !shown.some((one) => one.player === player));
  const placed = shown.flatMap(
    ({ player }) => racers.find((one) => one.player === player) ?? newcomers.shift() ?? [],
  );
  return [...placed, ...newcomers];
}

/** @param {WatchedRoom} room */
export function drawLiveBoards(room) {
  const list = byId("live");
  list.hidden = room.phase !== "racing";
  const playing = new Set(room.stillRacing.map(({ player }) => player));
  const leaders = room.racers.filter(({ player }) => playing.has(player));
  shown = inSamePlaces(leaders.slice(0, BOARDS_MAX));
  const down = shown.length > ONE_ROW_MAX ? 2 : 1;
  const shape = room.roster.cols / room.roster.rows;
  setVariables(list, { down, across: Math.ceil(shown.length / down) || 1, shape });
  while (list.children.length > shown.length) list.lastChild?.remove();
  while (list.children.length < shown.length) list.append(makeCard());
  shown.forEach((racer, index) => drawCard(list.children[index], room, racer));
}
