// The dialog for records: which to show, and the download of one's own.

import { exportSolves } from "../state/export.js";
import { leaderboardOf, seededDealOf, tabOfDay } from "../state/leaderboard.js";
import { settings, watchSettings } from "../state/settings.js";
import { countOf, formatSize } from "../state/words.js";
import { byId, dialogById, inputById, onClick, setText } from "../views/dom.js";
import { setUpNameField } from "../views/name_field.js";
import { saveFile } from "../views/save_file.js";
import { raceGhost } from "./ghost.js";
import { drawStats, drawTop } from "./records_tables.js";

/** @import {Session} from "../state/session.js" */

const SIDES = [3, 4, 5, 7, 10];
const ENTRIES = 10;

/** @param {string} text */
const tell = (text) => setText(byId("records-note"), text);

/** @param {{rows: number, cols: number}[]} sizes The menu gains those it lacks, smallest first. */
function offerSizes(sizes) {
  const menu = /** @type {HTMLSelectElement} */ (byId("records-size"));
  const cellsOf = (/** @type {string} */ size) => size.split(" ").reduce((n, side) => n * +side, 1);
  for (const size of sizes) {
    const value = `${size.rows} ${size.cols}`;
    const options = [...menu.options];
    if (options.some((option) => option.value === value)) continue;
    const larger = options.find((option) => cellsOf(option.value) > cellsOf(value));
    menu.add(new Option(formatSize(size), value), larger);
  }
}

export class RecordsDialog {
  #dialog = dialogById("records");
  #choice = { boards: "size", top: "time" };
  /** @type {string | undefined} The day of the daily puzzle in play, until a tab is chosen. */
  #date;
  #wasOnline = false;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onClick("open-records", () =>
      this.#open((session.cover ?? session.game)?.daily ? "today" : "size"),
    );
    onClick("own-top", () => this.#open(leaderboardOf(session) ?? "size"));
    onClick("export", () => this.#download());
    setUpNameField(session, inputById("alias"));
    byId("records-size").addEventListener("change", () => this.#load());
    watchSettings(() => this.#dialog.open && this.#load());
    for (const [group, button] of this.#tabs) {
      button.addEventListener("click", () => {
        if (group === "boards") this.#date = undefined;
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
    const { room, game, cover, name } = this.#session;
    const shown = room?.results ?? cover ?? game?.board ?? { rows: 4, cols: 4 };
    byId("records-size").replaceChildren();
    offerSizes([shown, ...SIDES.map((side) => ({ rows: side, cols: side }))]);
    inputById("records-size").value = `${shown.rows} ${shown.cols}`;
    inputById("alias").value = name;
    this.#choice.boards = board;
    this.#date = board === "today" && !cover ? game?.daily : undefined;
    this.#dialog.showModal();
    this.#load();
  }

  /** @param {boolean} hasSeed */
  #drawTabs(hasSeed) {
    for (const [group, button] of this.#tabs) {
      button.ariaPressed = String(button.value === this.#choice[group]);
      button.hidden = button.value === "seed" && !hasSeed;
    }
  }

  // Replies come in order, so the last choice is the last drawn.
  async #load() {
    const session = this.#session;
    const [choice, date] = [this.#choice, this.#date];
    const [rows, cols] = inputById("records-size").value.split(" ").map(Number);
    const deal = seededDealOf(session);
    const hasSeed = deal?.rows === rows && deal.cols === cols;
    if (choice.boards === "seed" && !hasSeed) choice.boards = "size";
    this.#drawTabs(hasSeed);
    const clock = /** @type {const} */ ("first_move");
    const boards = {
      size: { clock },
      seed: deal,
      today: { daily: true },
      yesterday: { daily: true, days_ago: 1 },
    };
    const tab = /** @type {keyof boards} */ (choice.boards);
    const board = date ? { daily: true, date } : boards[tab];
    const by = choice.top === "moves" ? "moves" : "time";
    const people = !settings.programs;
    const [top, stats, today] = await Promise.all([
      session.query({ type: "top", rows, cols, ...board, by, people, limit: ENTRIES }),
      session.query({ type: "stats", rows, cols, clock }),
      date ? session.query({ type: "top", daily: true, limit: 1 }) : null,
    ]);
    if (date && date === this.#date && today?.type === "top" && today.daily) {
      choice.boards = tabOfDay(date, today.daily);
      this.#drawTabs(hasSeed);
    }
    drawTop(top.type === "top" ? top : null, (result) => raceGhost(session, result, tell));
    drawStats(stats.type === "stats" ? stats : null);
    if (stats.type === "stats") offerSizes(stats.sizes ?? []);
    tell([top, stats].find((reply) => reply.type === "error")?.message ?? "");
  }

  async #download() {
    if (this.#session.onRecord) return;
    tell("Gathering your solves…");
    const lines = await exportSolves(this.#session);
    if (typeof lines === "string") return tell(`Nothing was downloaded. ${lines}`);
    if (lines.length === 0) return tell("You have no solves to download yet.");
    saveFile("slidepuzzle-solves.jsonl", lines, "application/jsonl");
    tell(`Downloaded ${countOf(lines.length, "solve")}.`);
  }
}
