// A leaderboard, and the player's own figures.

import { replayAddress, seedAddress } from "../state/address.js";
import { emptyNote, placedEntries } from "../state/leaderboard.js";
import { formatTime, shownName } from "../state/words.js";
import { byId, linkTo, make, setText } from "../views/dom.js";
import { medalFor } from "../views/roster_view.js";
import { plotTimes } from "./plot.js";

/** @import {StatsMessage, TopMessage} from "../state/protocol.js" */

/** @param {ReturnType<typeof placedEntries>[0]} entry @param {(result: string) => void} race */
function entryRow(entry, race) {
  const { place, ms, moves, result, you } = entry;
  const name = shownName(entry);
  const replay = linkTo(replayAddress(result), "Replay");
  const ghost = make("button", "link", "Race");
  replay.ariaLabel = `Replay ${name}’s solve`;
  ghost.title = ghost.ariaLabel = `Race ${name}’s ghost`;
  ghost.addEventListener("click", () => race(result));
  const cells = [
    [medalFor(place)],
    [...(you ? [make("small", "you", "you"), " "] : []), make("bdi", "", name)],
    [formatTime(ms)],
    [String(moves)],
    [replay, " ", ghost],
  ];
  return make("tr", you ? "me" : "", ...cells.map((cell) => make("td", "", ...cell)));
}

/** @param {TopMessage} top */
function describe(top) {
  const { daily, seed } = top;
  const timed = `, timed from ${top.clock === "first_move" ? "the first move" : "first sight"}.`;
  if (!seed)
    return daily
      ? [`First tries of ${daily} (UTC)${timed} Others’ replays open tomorrow.`]
      : [`Random boards with no hint or undo${timed} Races count from GO.`];
  const link = linkTo(seedAddress({ ...top, seed }), seed);
  if (daily) return [`The puzzle of ${daily}, seed `, link, timed];
  const look = " That includes looking, so a practice solve is slower here than in its replay.";
  return ["First tries at the seed ", link, timed + look];
}

/** @param {TopMessage | null} top @param {(result: string) => void} race */
export function drawTop(top, race) {
  const rows = top ? placedEntries(top).map((entry) => entryRow(entry, race)) : [];
  byId("entries").replaceChildren(...rows);
  byId("top-about").replaceChildren(...(top ? describe(top) : []));
  byId("top-empty").hidden = !top || rows.length > 0;
  if (top) setText(byId("top-empty"), emptyNote(top));
}

/** @param {string} name @param {string | null} value @param {string | null} [result] */
function figure(name, value, result) {
  const shown = value && result ? linkTo(replayAddress(result), value) : (value ?? "–");
  return make("div", "", make("dt", "label", name), make("dd", "", shown));
}

/** @param {StatsMessage} stats */
function figuresOf(stats) {
  /** @param {number | null} ms */
  const time = (ms) => (ms === null ? null : formatTime(ms));
  /** @param {number} count @param {number | null} ms */
  const average = (count, ms) =>
    figure(`ao${count}`, time(ms) ?? (stats.recent.length >= count ? "DNF" : null));
  return [
    figure("Best", time(stats.best_ms), stats.best_result),
    figure("Fewest", stats.fewest_moves?.toString() ?? null, stats.fewest_result),
    figure("TPS", stats.tps?.toFixed(1) ?? null),
    average(5, stats.ao5_ms),
    average(12, stats.ao12_ms),
    average(100, stats.ao100_ms),
  ];
}

/** @param {StatsMessage | null} stats */
export function drawStats(stats) {
  byId("figures").replaceChildren(...(stats ? figuresOf(stats) : []));
  const blank = make("small", "", "Solve a random board of this size to begin your plot.");
  byId("plot").replaceChildren(stats ? (plotTimes(stats.recent) ?? blank) : "");
}
