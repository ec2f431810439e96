// Joins the session to the views and the controls.

import { setUpDealDialog } from "./deal_dialog.js";
import { byId, focusBoard, onClick, setText } from "./dom.js";
import { Guard } from "./guard.js";
import { copyLink, learnServer } from "./invite.js";
import { setUpKeys } from "./keys.js";
import { toast } from "./notices.js";
import { setUpPictures } from "./pictures.js";
import { setUpPointer } from "./pointer.js";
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
  elsewhere: "This game has moved to another tab.",
};

// The token is the tab's own, so that two tabs are two players. A new tab takes the last name used.
const { name } = recall("localStorage", "player", { name: "" });
const memory = recall("sessionStorage", "session", { token: "", address: "", name, watch: false });
let saved = { ...memory };

const dial = () => new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
const host = { dial, now: () => performance.now(), changed: draw, notify: toast };
const session = new Session(host, memory, location.pathname + location.search);
const guard = new Guard();
const stage = new Stage(session, guard);
const roomView = new RoomView(session);

function save() {
  if (JSON.stringify(saved) === JSON.stringify(memory)) return;
  remember("sessionStorage", "session", memory);
  if (memory.name !== saved.name) remember("localStorage", "player", { name: memory.name });
  saved = { ...memory };
}

function draw() {
  const { game, status, address } = session;
  document.body.dataset.status = status;
  setText(byId("trouble"), TROUBLES[status]);
  byId("take-back").hidden = status !== "elsewhere";
  if (game) setText(byId("size"), formatSize(game.board) + (game.shuffle ? " · easy" : ""));
  roomView.draw();
  stage.draw();
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  save();
}

function setUpCommands() {
  /** @param {() => unknown} action */
  const unlessRacing = (action) => () =>
    (session.room?.phase ?? "waiting") === "waiting" && action();
  const deal = () => session.dealNext();
  const restart = () => session.send({ type: "restart" });
  const undo = () => session.send({ type: "undo" });
  setUpKeys(session, guard, {
    " ": () => (session.room ? roomView.toggleReady() : deal()),
    n: unlessRacing(deal),
    r: unlessRacing(restart),
    u: unlessRacing(undo),
    b: () => stage.readBoard(),
    t: () => byId("chat").focus(),
    "?": () => byId("open-settings").click(),
  });
  for (const [id, action] of Object.entries({ new: deal, again: deal, restart, undo })) {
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
setUpCommands();
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);
