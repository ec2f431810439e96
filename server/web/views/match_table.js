// A match's table, for the results and for the room's dialog.

import { needsSecondTotal, totalsOf } from "../state/match.js";
import { countOf, formatFinish, ordinal, shownName } from "../state/words.js";
import { make } from "./dom.js";
import { badgeFor, medalFor } from "./roster_view.js";

/** @import {MatchMessage, ResultsMessage} from "../state/protocol.js" */

/** @param {ResultsMessage} results @param {string} handle */
function raceCell({ standings, score }, handle) {
  const standing = standings.find(({ player }) => player === handle);
  if (!standing) return make("small", "", "missed");
  const { place, moves, points = 0 } = standing;
  const finish = place && score === "moves" ? countOf(moves, "move") : formatFinish(standing);
  const gain = place ? make("small", "lag", `${ordinal(place)}, +${points}`) : "";
  return make("span", "", finish, gain);
}

/**
 * @param {HTMLElement} table @param {MatchMessage} match @param {string} me
 * @param {ResultsMessage} [results] Those of its last race, which then has a column.
 */
export function drawMatchTable(table, match, me, results) {
  const totals = totalsOf(match);
  // Beside a race's column, a second total leaves a phone little space for names.
  if (results && !needsSecondTotal(match)) totals.pop();
  const titles = [
    make("span", "unseen", "Place"),
    "Player",
    ...(results ? [`Race ${match.race}`] : []),
    ...totals.map((total) => (total === "wins" ? "Wins" : "Points")),
  ];
  const rows = match.standings.map((entry) => {
    const cells = [
      medalFor(entry.points ? entry.place : null),
      make("span", "", ...badgeFor(entry.bot ? "bot" : ""), make("bdi", "", shownName(entry))),
      ...(results ? [raceCell(results, entry.player)] : []),
      ...totals.map((total) => String(entry[total])),
    ];
    return make("tr", entry.player === me ? "me" : "", ...cells.map((cell) => make("td", "", cell)));
  });
  const head = make("tr", "", ...titles.map((title) => make("th", "", title)));
  table.replaceChildren(make("thead", "", head), make("tbody", "", ...rows));
}

/** @param {HTMLElement} element @param {MatchMessage | null} match */
export function drawMatchSeed(element, match) {
  element.hidden = !match?.seed;
  element.replaceChildren("Seed, to play it again: ", make("code", "", match?.seed ?? ""));
}
