// Who is in the room.

import { isMatchUnderWay } from "../state/match.js";
import { countOf, shownName } from "../state/words.js";
import { byId, make } from "./dom.js";

/** @import {RoomPlayersItem} from "../state/protocol.js" */
/** @import {Room} from "../state/room.js" */
/** @import {Session} from "../state/session.js" */

/** @param {string} kind A bot, a ghost, or empty for a person, who has no badge. */
export function badgeFor(kind) {
  return kind ? [make("small", "bot", kind), " "] : [];
}

/** @param {number | null} place */
export function medalFor(place) {
  return make("span", `medal place-${place}`, place ? String(place) : "–");
}

/** @param {RoomPlayersItem} member */
function stateOf(member) {
  if (!member.connected) return "away";
  if (member.watch) return "watching";
  if (member.status)
    return { playing: "racing", forfeit: "gave up" }[member.status] ?? member.status;
  return member.ready ? "ready" : "not ready";
}

/** @param {Room} room @param {RoomPlayersItem} member During a match, only its score matters. */
function tallyOf(room, member) {
  const entry = room.match?.standings.find(({ player }) => player === member.player);
  if (isMatchUnderWay(room) && room.roster.races)
    return entry?.points ? countOf(entry.points, "point") : "";
  const wins = isMatchUnderWay(room) ? entry?.wins : member.wins;
  return wins ? countOf(wins, "win") : "";
}

/** @param {Session} session @param {Room} room @param {RoomPlayersItem} member */
function memberRow(session, room, member) {
  const isMe = member.player === session.player;
  const role = member.player === room.roster.host ? "host" : member.owner && "owner";
  const tags = [isMe && "you", role];
  const row = make(
    "li",
    "",
    make("bdi", "name", shownName(member)),
    ...badgeFor(room.kindOf(member.player)),
    make("small", "tags", tags.filter(Boolean).join(", ")),
  );
  row.dataset.state = stateOf(member);
  if (member.lag_ms !== undefined && member.connected) {
    const lag = make("small", "lag", `${member.lag_ms} ms`);
    lag.title = "Lag: the round trip to the server";
    row.append(lag);
  }
  const tally = tallyOf(room, member);
  if (tally) row.append(make("span", "wins", tally));
  row.append(make("span", "state", stateOf(member)));
  if (!isMe && !member.owner && room.roster.host === session.player) {
    const kick = make("button", "kick", "×");
    kick.title = kick.ariaLabel = `Kick ${shownName(member)}`;
    kick.addEventListener("click", () => session.send({ type: "kick", player: member.player }));
    row.append(kick);
  }
  return row;
}

/** @param {Session} session @param {Room} room */
export function drawRoster(session, room) {
  const { players, unlisted, absent = [] } = room.roster;
  const people = players.filter(({ scoreboard }) => !scoreboard);
  byId("players").replaceChildren(...people.map((member) => memberRow(session, room, member)));
  if (unlisted) byId("players").append(make("li", "", `and ${countOf(unlisted, "more watcher")}`));
  const tally = (isMatchUnderWay(room) ? [] : absent).flatMap(({ name, wins }, index) => [
    index ? ", " : "Not here: ",
    make("bdi", "", name),
    ` (${countOf(wins, "win")})`,
  ]);
  byId("absent").replaceChildren(...tally);
}
