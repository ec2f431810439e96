// Starts the page: makes the session, joins it to the views and dialogs, and keeps the address bar
// and the tab's storage in step with it.

import { setUpDealDialog } from "./dialogs/deal_dialog.js";
import { setUpKeyPanel } from "./dialogs/key_panel.js";
import { setUpPictures } from "./dialogs/pictures.js";
import { RecordsDialog } from "./dialogs/records_dialog.js";
import { ReplayDialog } from "./dialogs/replay_dialog.js";
import { setUpSettings } from "./dialogs/settings_dialog.js";
import { replayAddress, replayOf, roomOf } from "./state/address.js";
import { Guard } from "./state/guard.js";
import { playerKey } from "./state/player_key.js";
import { Session } from "./state/session.js";
import { settings } from "./state/settings.js";
import { recall, remember } from "./state/storage.js";
import { setUpBots } from "./views/bots.js";
import { setUpCommands } from "./views/commands.js";
import { byId } from "./views/dom.js";
import { learnServer } from "./views/invite.js";
import { toast } from "./views/notices.js";
import { setUpPointer } from "./views/pointer.js";
import { RoomView } from "./views/room_view.js";
import { Stage } from "./views/stage.js";
import { drawStatus } from "./views/status.js";

// The token is the tab's own, so that two tabs are two players. A new tab takes the last name used.
const { name } = recall("localStorage", "player", { name: "" });
/** @type {import("./state/model.js").Memory} */
const blank = { token: "", address: "", name, log: [], outcome: {} };
const memory = recall("sessionStorage", "session", blank);
/** @type {unknown[]} */
let saved = [];

const here = () => location.pathname + location.search;
const dial = () => new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
const host = { dial, now: () => performance.now(), key: playerKey, changed: draw, notify: toast };
// A replay lies over the game that the tab has, or over a new one.
const session = new Session(host, memory, replayOf(here()) ? memory.address || "/" : here());
const guard = new Guard();
const stage = new Stage(session, guard);
const roomView = new RoomView(session);
const records = new RecordsDialog(session);
const replay = new ReplayDialog(session, showAddress);
let wasInRoom = Boolean(roomOf(session.address));

function save() {
  if (Object.values(memory).every((value, index) => value === saved[index])) return;
  remember("sessionStorage", "session", memory);
  saved = Object.values(memory);
}

// Only entering a room adds to the history, so Back leaves a room and does not revisit every deal.
function showAddress() {
  const address = replay.result ? replayAddress(replay.result) : session.address;
  const isInRoom = Boolean(roomOf(session.address));
  const hasEntered = isInRoom && !wasInRoom;
  wasInRoom = isInRoom;
  if (address === here()) return;
  if (hasEntered) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

function followHistory() {
  const address = here();
  const result = replayOf(address);
  if (result) return replay.open(result);
  replay.close();
  session.visit(address);
}

function draw() {
  drawStatus(session);
  records.noteStatus();
  replay.loadIfDue();
  roomView.draw();
  stage.draw();
  showAddress();
  save();
}

function wake() {
  session.flush();
  if (session.status === "offline" && !document.hidden) session.connect();
}

if (replayOf(here())) followHistory();
session.connect();
learnServer().then(draw);
setUpSettings();
setUpPictures((picture) => {
  stage.view.dress(settings.colours, picture);
  byId("board").classList.toggle("numbered", settings.numbers);
  byId("board").classList.toggle("animated", settings.animate && !settings.hover);
});
setUpPointer(session, stage.view);
setUpDealDialog(session);
setUpBots(session);
setUpKeyPanel(session);
setUpCommands(session, guard, stage, roomView);
addEventListener("popstate", followHistory);
addEventListener("pagehide", () => session.disconnect());
// A page that Back brings out of the browser's memory has an out-of-date session.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
