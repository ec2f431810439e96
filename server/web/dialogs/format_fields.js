// The part of the setup dialog that chooses a room's format, and what wins a race.

import { formatChange, isMatchUnderWay } from "../state/match.js";
import { byId, inputById, setText } from "../views/dom.js";

/** @import {SetupRequest} from "../state/protocol.js" */
/** @import {Room} from "../state/room.js" */

/** @type {Record<string, {label: string, most: number, usual: number, rule: string}>} */
const MATCHES = {
  first_to: { label: "Wins", most: 25, usual: 3, rule: "The first to win so many races wins." },
  races: {
    label: "Races",
    most: 100,
    usual: 5,
    rule: "A finish earns a point, and one more for each racer behind.",
  },
};

/** @param {Room} room @returns The fields of `setup` that begin or end a match, if any. */
function chosenChange(room) {
  const kind = inputById("deal-format").value;
  const chosen = kind ? { [kind]: inputById("deal-length").valueAsNumber } : {};
  return formatChange(room, chosen, Boolean(inputById("deal-seed").value.trim()));
}

/** @param {Room} room @returns {Omit<SetupRequest, "type">} */
export function readFormat(room) {
  const score = inputById("deal-score").value === "moves" ? "moves" : "time";
  const isSame = score === (room.roster.score ?? "time");
  return { ...chosenChange(room), score: isSame ? undefined : score };
}

/** @param {Room | null} room @param {boolean} isNewKind Whether the length is to start afresh. */
export function drawFormat(room, isNewKind) {
  const kind = /** @type {"first_to" | "races" | ""} */ (room ? inputById("deal-format").value : "");
  const length = inputById("deal-length");
  byId("format-fields").hidden = !room;
  // A field that is out of sight must not hold the form up.
  byId("length-field").hidden = length.disabled = !kind;
  setText(byId("format-rule"), kind && MATCHES[kind].rule);
  if (kind) {
    const { label, most, usual } = MATCHES[kind];
    setText(byId("length-label"), label);
    length.max = String(most);
    if (isNewKind) length.valueAsNumber = room?.roster[kind] ?? usual;
  }
  const endsMatch = room && isMatchUnderWay(room) && chosenChange(room);
  setText(byId("format-warning"), endsMatch ? "This ends the match that is under way." : "");
}

/** @param {Room | null} room */
export function resetFormat(room) {
  const { first_to, races, score = "time" } = room?.roster ?? {};
  inputById("deal-format").value = first_to ? "first_to" : races ? "races" : "";
  inputById("deal-score").value = score;
  drawFormat(room, true);
}
