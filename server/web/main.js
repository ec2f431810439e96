// Joins the session to the views and the controls.

import { replayAddress, replayOf, roomOf } from "./address.js";
import { setUpBots } from "./bots.js";
import { setUpDealDialog } from "./deal_dialog.js";
import { byId, focusBoard, onClick, setText } from "./dom.js";
import { Guard } from "./guard.js";
import { playerKey, setUpKeyPanel } from "./identity.js";
import { copyLink, learnServer } from "./invite.js";
import { setUpKeys } from "./keys.js";
import { toast } from "./notices.js";
import { setUpPictures } from "./pictures.js";
import { setUpPointer } from "./pointer.js";
import { RecordsDialog } from "./records_dialog.js";
import { ReplayDialog } from "./replay_dialog.js";
import { RoomView } from "./room_view.js";
import { Session } from "./session.js";
import { settings, setUpSettings } from "./settings.js";
import { Stage } from "./stage.js";
import { recall, remember } from "./storage.js";
import { formatSize } from "./words.js";

const TROUBLES = {
  connecting: "",
  online: "",
  offline: "Connection lost. Play on while it mends.",
  stalled: "Waiting for the servers. Play on: your moves are kept.",
  elsewhere: "This game has moved to another tab.",
};

// The token is the tab's own, so that two tabs are two players. A new tab takes the last name used.
const { name } = recall("localStorage", "player", { name: "" });
/** @type {import("./session.js").Memory} */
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

// Back leads out of a room, but not through every deal.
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
  const { game, status } = session;
  document.body.dataset.status = status;
  setText(byId("trouble"), TROUBLES[session.isStalled && status === "online" ? "stalled" : status]);
  byId("take-back").hidden = status !== "elsewhere";
  if (game) {
    const traits = [formatSize(game.board), game.shuffle && "easy", game.daily && "daily"];
    setText(byId("size"), traits.filter(Boolean).join(" · "));
  }
  records.noteStatus();
  replay.loadIfDue();
  roomView.draw();
  stage.draw();
  showAddress();
  save();
}

function setUpCommands() {
  /** @param {() => unknown} action */
  const unlessRacing = (action) => () =>
    (session.room?.phase ?? "waiting") === "waiting" && action();
  const deal = () => session.dealNext();
  const restart = () => session.send({ type: "restart" });
  const undo = () => session.send({ type: "undo" });
  const hint = () => session.advise("hint");
  const solve = () => session.advise("solve");
  setUpKeys(session, guard, {
    " ": () => (session.room ? roomView.toggleReady() : deal()),
    n: unlessRacing(deal),
    r: unlessRacing(restart),
    u: unlessRacing(undo),
    h: hint,
    b: () => stage.readBoard(),
    t: () => byId("chat").focus(),
    "?": () => byId("open-settings").click(),
  });
  const daily = () => session.dealDaily();
  const buttons = { new: deal, again: deal, daily, restart, undo, hint, solve };
  for (const [id, action] of Object.entries(buttons)) {
    onClick(id, () => {
      action();
      focusBoard();
    });
  }
  onClick("share", () => copyLink(location.href));
  onClick("take-back", () => session.connect());
  for (const button of document.querySelectorAll("dialog .close"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
  // After a click, Space belongs to the game again, not to the button.
  document.addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    if (detail > 0 && focused?.matches("button, [type=checkbox]") && !focused.closest("dialog"))
      focusBoard();
  });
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
setUpCommands();
addEventListener("popstate", followHistory);
addEventListener("pagehide", () => session.disconnect());
// A page that Back thaws knows nothing of where the tab has been since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
