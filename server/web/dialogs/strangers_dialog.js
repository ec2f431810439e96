// The dialog for finding someone to race: who is online, and the public rooms.

import { joinPublicRoom, onlineLine, raceAnyone } from "../state/strangers.js";
import { countOf, formatKind, formatSize } from "../state/words.js";
import { byId, dialogById, focusBoard, linkButton, make, onClick, setText } from "../views/dom.js";

/** @import {RoomsRoomsItem} from "../state/protocol.js" */
/** @import {Session} from "../state/session.js" */

const REFRESH_MS = 5000;

export class StrangersDialog {
  #dialog = dialogById("strangers");
  #timer = 0;
  /** The rooms on show, as JSON. Drawing them again for nothing would lose the keyboard's place. */
  #listed = "";
  #isJoining = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onClick("open-strangers", () => this.#open());
    onClick("race-anyone", () => this.#enter(() => raceAnyone(session)));
  }

  draw() {
    if (!this.#dialog.open || !this.#session.room) return;
    this.#dialog.close();
    focusBoard();
  }

  #open() {
    const { rows = 4, cols = 4 } = this.#session.nextDeal;
    setText(byId("anyone-size"), formatSize({ rows, cols }));
    setText(byId("strangers-note"), "");
    setText(byId("online"), "Looking…");
    this.#list([]);
    this.#dialog.showModal();
    this.#load();
  }

  async #load() {
    if (!this.#dialog.open) return;
    const reply = await this.#session.query({ type: "rooms" });
    if (reply.type === "rooms") setText(byId("online"), onlineLine(reply.online));
    if (reply.type === "error") setText(byId("online"), reply.message);
    this.#list(reply.type === "rooms" ? reply.rooms : []);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#load(), REFRESH_MS);
  }

  /** @param {RoomsRoomsItem[]} rooms */
  #list(rooms) {
    const listed = JSON.stringify(rooms);
    if (listed === this.#listed) return;
    this.#listed = listed;
    byId("public-rooms").hidden = rooms.length === 0;
    byId("public-list").replaceChildren(...rooms.map((room) => this.#row(room)));
  }

  /** @param {RoomsRoomsItem} entry */
  #row(entry) {
    const { room, racers, phase } = entry;
    const crowd = `${countOf(racers, "player")} ${phase === "waiting" ? "waiting" : "racing"}`;
    const about = make("small", "", `${formatKind(entry)} · ${crowd}`);
    /** @param {string} verb @param {{watch?: boolean, reclaim?: boolean}} how */
    const button = (verb, how) =>
      linkButton(verb, `${verb} ${room}`, () =>
        this.#enter(() => joinPublicRoom(this.#session, { room, ...how })),
      );
    const name = make("span", "name", make("bdi", "", room), about);
    const ways = [button("Join", { reclaim: false }), button("Watch", { watch: true })];
    return make("li", "", name, ...ways);
  }

  /** @param {() => Promise<string | null>} join A second click must not join a second room. */
  async #enter(join) {
    if (this.#isJoining) return;
    this.#isJoining = true;
    setText(byId("strangers-note"), (await join()) ?? "");
    this.#isJoining = false;
  }
}
