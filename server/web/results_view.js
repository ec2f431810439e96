// The standings of a race, over the board.

import { seedAddress } from "./address.js";
import { byId, make } from "./dom.js";
import { announce } from "./notices.js";
import { formatTime, ordinal } from "./words.js";

/** @import {Results, Standing} from "./protocol.js" */

/** @param {Standing} standing @param {string} me */
function standingRow({ player, place, status, percent, elapsed_ms, moves, wins }, me) {
  const outcome = place
    ? formatTime(elapsed_ms)
    : status === "forfeit"
      ? "gave up"
      : `${percent}% done`;
  const medal = make("span", `medal place-${place}`, place ? String(place) : "–");
  const cells = [medal, make("bdi", "", player), outcome, String(moves), String(wins)];
  return make("tr", player === me ? "me" : "", ...cells.map((cell) => make("td", "", cell)));
}

/** @param {Results | null} results @param {string} me */
export function drawResults(results, me) {
  byId("results").hidden = !results;
  if (!results) return;
  const winner = results.standings.find(({ place }) => place === 1)?.player;
  const title = winner === me ? "You win!" : winner ? `${winner} wins` : "Nobody finished";
  byId("results-title").textContent = title;
  byId("standings").replaceChildren(
    ...results.standings.map((standing) => standingRow(standing, me)),
  );
  byId("practise").setAttribute("href", seedAddress(results));
  const place = results.standings.find(({ player }) => player === me)?.place;
  announce(
    `Results: ${title}. ${place ? `You came ${ordinal(place)}. ` : ""}Press Space for a rematch.`,
  );
}
