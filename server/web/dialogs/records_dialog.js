// The dialog for records: which to show, and the download of one's own.

import { exportSolves } from "../state/export.js";
import { leaderboardOf, seededDealOf } from "../state/leaderboard.js";
import { countOf, formatSize } from "../state/words.js";
import { byId, dialogById, inputById, make, onClick, setText } from "../views/dom.js";
import { setUpNameField } from "../views/name_field.js";
import { raceGhost } from "./ghost.js";
import { drawStats, drawTop } from "./records_tables.js";

/** @import {Session} from "../state/session.js" */

const SIDES = [3, 4, 5, 7, 10];
// More than are shown, so that the player's own place is found further down.
const ENTRIES_ASKED = 100;
const DOWNLOAD_START_MS = 60000;

/** @param {string} text */
const tell = (text) => setText(byId("records-note"), text);

export class RecordsDialog {
  #dialog = dialogById("records");
  #choice = { boards: "size", top: "time" };
  #wasOnline = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onClick("open-records", () => this.#open(session.game?.daily ? "today" : "size"));
    onClick("own-top", () => this.#open(leaderboardOf(session) ?? "size"));
    onClick("export", () => this.#download());
    setUpNameField(session, inputById("alias"));
    byId("records-size").addEventListener("change", () => this.#load());
    for (const [group, button] of this.#tabs) {
      button.addEventListener("click", () => {
        this.#choice[group] = button.value;
        this.#load();
      });
    }
  }

  /** Asks on each connection whether the server keeps records, as some builds do not. */
  async noteStatus() {
    const isOnline = this.#session.status === "online";
    if (isOnline === this.#wasOnline) return;
    this.#wasOnline = isOnline;
    if (!isOnline) return;
    if (this.#dialog.open) this.#load();
    const reply = await this.#session.query({ type: "top", limit: 1 });
    const keepsNone = reply.type === "error" && reply.code === "not_allowed";
    document.body.classList.toggle("recordless", keepsNone);
  }

  get #tabs() {
    return /** @type {const} */ (["boards", "top"]).flatMap((group) =>
      [...byId(group).querySelectorAll("button")]
        .filter(({ value }) => value)
        .map((button) => /** @type {const} */ ([group, button])),
    );
  }

  /** @param {string} board */
  #open(board) {
    const { room, game, name } = this.#session;
    const shown = room?.results ?? game?.board ?? { rows: 4, cols: 4 };
    const sizes = [shown, ...SIDES.map((side) => ({ rows: side, cols: side }))];
    const labels = new Map(
      sizes
        .sort((one, other) => one.rows * one.cols - other.rows * other.cols)
        .map((size) => [`${size.rows} ${size.cols}`, formatSize(size)]),
    );
    const menu = inputById("records-size");
    menu.replaceChildren(...[...labels].map(([value, label]) => new Option(label, value)));
    menu.value = `${shown.rows} ${shown.cols}`;
    inputById("alias").value = name;
    this.#choice.boards = board;
    this.#dialog.showModal();
    this.#load();
  }

  // Replies come in order, so the last choice is the last drawn.
  async #load() {
    const session = this.#session;
    const choice = this.#choice;
    const [rows, cols] = inputById("records-size").value.split(" ").map(Number);
    const deal = seededDealOf(session);
    const hasSeed = deal?.rows === rows && deal.cols === cols;
    if (choice.boards === "seed" && !hasSeed) choice.boards = "size";
    for (const [group, button] of this.#tabs) {
      button.ariaPressed = String(button.value === choice[group]);
      button.hidden = button.value === "seed" && !hasSeed;
    }
    const boards = { seed: deal, today: { daily: true }, yesterday: { daily: true, days_ago: 1 } };
    const board = boards[/** @type {keyof boards} */ (choice.boards)];
    const by = choice.top === "moves" ? "moves" : "time";
    const [top, stats] = await Promise.all([
      session.query({ type: "top", rows, cols, ...board, by, limit: ENTRIES_ASKED }),
      session.query({ type: "stats", rows, cols }),
    ]);
    drawTop(top.type === "top" ? top : null, (result) => raceGhost(session, result, tell));
    drawStats(stats.type === "stats" ? stats : null);
    tell([top, stats].find((reply) => reply.type === "error")?.message ?? "");
  }

  async #download() {
    if (this.#session.onRecord) return;
    tell("Gathering your solves…");
    const lines = await exportSolves(this.#session);
    if (typeof lines === "string") return tell(`Nothing was downloaded. ${lines}`);
    if (lines.length === 0) return tell("You have no solves to download yet.");
    const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
    Object.assign(make("a", ""), { href, download: "slidepuzzle-solves.jsonl" }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
    tell(`Downloaded ${countOf(lines.length, "solve")}.`);
  }
}
