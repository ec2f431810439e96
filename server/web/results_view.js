// The standings of a race, over the board.

import { seedAddress } from "./address.js";
import { byId, make } from "./dom.js";
import { announce } from "./notices.js";
import { botBadge } from "./roster_view.js";
import { formatTime, ordinal } from "./words.js";

/** @import {Results, Standing} from "./protocol.js" */

/** @param {Standing} standing @param {string} me */
function standingRow({ player, place, status, percent, elapsed_ms, moves, wins, bot }, me) {
  const outcome = place
    ? formatTime(elapsed_ms)
    : status === "forfeit"
      ? "gave up"
      : `${percent}% done`;
  const medal = make("span", `medal place-${place}`, place ? String(place) : "–");
  const name = make("span", "", ...(bot ? [botBadge(), " "] : []), make("bdi", "", player));
  const cells = [medal, name, outcome, String(moves), String(wins)];
  return make("tr", player === me ? "me" : "", ...cells.map((cell) => make("td", "", cell)));
}

/** @param {Results | null} results @param {string} me */
export function drawResults(results, me) {
  byId("results").hidden = !results;
  if (!results) return;
  const winner = results.standings.find(({ place }) => place === 1);
  const mine = results.standings.find(({ player }) => player === me);
  let title = "Nobody finished";
  if (winner)
    title = winner === mine ? "You win!" : `${winner.player}${winner.bot ? " (bot)" : ""} wins`;
  byId("results-title").textContent = title;
  byId("standings").replaceChildren(
    ...results.standings.map((standing) => standingRow(standing, me)),
  );
  byId("practise").setAttribute("href", seedAddress(results));
  const sentences = [
    title.endsWith("!") ? title : `${title}.`,
    mine?.place && mine !== winner && `You came ${ordinal(mine.place)}.`,
    mine?.status === "forfeit" && "You gave up.",
    mine && "Press Space for a rematch.",
  ];
  announce(`Results: ${sentences.filter(Boolean).join(" ")}`);
}
