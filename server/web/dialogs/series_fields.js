// The part of the deal dialog that chooses one board, a marathon or a relay.

import { isSeries } from "../state/series.js";
import { byId, inputById, setText } from "../views/dom.js";

/** @import {Series} from "../state/series.js" */

const USUAL_MARATHON = 5;

/** @type {Record<string, string>} */
const RULES = {
  marathon: "Boards of this size in a row, on one clock.",
  relay: "This square size, then each smaller one down to 2×2, on one clock.",
};

/** @param {Series} [roomSeries] A room keeps its series unless it is told to stop. @returns {Series} */
export function readSeries(roomSeries = {}) {
  const choice = inputById("deal-series").value;
  if (choice === "relay") return { relay: true };
  if (choice === "marathon") return { marathon: inputById("deal-boards").valueAsNumber };
  return isSeries(roomSeries) ? { marathon: 0 } : {};
}

export function drawSeries() {
  const choice = inputById("deal-series").value;
  const [rows, cols] = [inputById("deal-rows"), inputById("deal-cols")];
  byId("boards-field").hidden = inputById("deal-boards").disabled = choice !== "marathon";
  setText(byId("series-rule"), RULES[choice] ?? "");
  const suitsRelay = rows.valueAsNumber === cols.valueAsNumber && rows.valueAsNumber > 2;
  const problem = "A relay starts from a square board of 3×3 or more.";
  cols.setCustomValidity(choice === "relay" && !suitsRelay ? problem : "");
}

/** @param {Series} series */
export function resetSeries({ marathon, relay }) {
  inputById("deal-series").value = relay ? "relay" : marathon ? "marathon" : "";
  inputById("deal-boards").valueAsNumber = marathon ?? USUAL_MARATHON;
}
