// The standings of a race, over the board.

import { seedAddress } from "../state/address.js";
import { formatFinish, formatHeadToHead, formatLook, ordinal } from "../state/words.js";
import { byId, make, setText } from "./dom.js";
import { announce } from "./notices.js";
import { badgeFor } from "./roster_view.js";

/** @import {ResultsStandingsItem} from "../state/protocol.js" */
/** @import {Room} from "../state/room.js" */

/** @param {Room} room @param {ResultsStandingsItem} standing A bot may have left the room since. */
function kindOf(room, { player, bot }) {
  return bot ? room.kindOf(player) || "bot" : "";
}

/** @param {number | null} place */
export function medalFor(place) {
  return make("span", `medal place-${place}`, place ? String(place) : "–");
}

/** @param {Room} room @param {ResultsStandingsItem} standing @param {string} me */
function standingRow(room, standing, me) {
  const { player, place, moves, lag_ms } = standing;
  const wins = room.winsOf(standing);
  const badge = badgeFor(kindOf(room, standing));
  const name = make("span", "", ...badge, make("bdi", "", room.nameOf(standing)));
  const lag = lag_ms ? make("small", "lag", `lag ${lag_ms} ms`) : "";
  if (lag) lag.title = "The connection’s delay, which is not in the time";
  const finish = make("span", "", formatFinish(standing), lag);
  const cells = [medalFor(place), name, finish, String(moves), String(wins)];
  return make("tr", player === me ? "me" : "", ...cells.map((cell) => make("td", "", cell)));
}

/** @param {Room | null} room @param {string} me */
export function drawResults(room, me) {
  const results = room?.results;
  byId("results").hidden = !results;
  if (!results) return;
  const winner = results.standings.find(({ place }) => place === 1);
  const mine = room.standingOf(me);
  let title = "Nobody finished";
  if (winner) {
    const kind = kindOf(room, winner);
    title = winner === mine ? "You win!" : `${room.nameOf(winner)}${kind && ` (${kind})`} wins`;
  }
  byId("results-title").textContent = title;
  byId("standings").replaceChildren(
    ...results.standings.map((standing) => standingRow(room, standing, me)),
  );
  const record = room.headToHead ? formatHeadToHead(room.headToHead) : "";
  setText(byId("head-to-head"), record);
  const ghost = room.slowGhost;
  const look = ghost?.look_ms && room.standingOf(ghost.player)?.place && formatLook(ghost.look_ms);
  setText(byId("ghost-look"), look ? `The ghost’s time includes a first look of ${look}.` : "");
  const { seed } = results;
  byId("practise").hidden = seed === null;
  if (seed !== null) byId("practise").setAttribute("href", seedAddress({ ...results, seed }));
  const sentences = [
    title.endsWith("!") ? title : `${title}.`,
    mine?.place && mine !== winner && `You came ${ordinal(mine.place)}.`,
    mine?.status === "forfeit" && "You gave up.",
    record,
    mine && "Press Space for a rematch.",
  ];
  announce(`Results: ${sentences.filter(Boolean).join(" ")}`);
}
