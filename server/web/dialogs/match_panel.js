// The room's match in its dialog: the table, the seed and the downloads.

import { downloadMatch } from "../state/download.js";
import { progressLine, winnerLine } from "../state/match.js";
import { byId, onClick, setText } from "../views/dom.js";
import { drawMatchSeed, drawMatchTable } from "../views/match_table.js";
import { toast } from "../views/notices.js";
import { saveFile } from "../views/save_file.js";

/** @import {Room} from "../state/room.js" */
/** @import {Session} from "../state/session.js" */

const FILE_TYPES = { csv: "text/csv", jsonl: "application/jsonl" };

export class MatchPanel {
  /** @type {Room["match"] | undefined} */
  #drawn;
  #isDownloading = false;
  #session;
  #tell;

  /** @param {Session} session @param {(text: string) => void} tell */
  constructor(session, tell) {
    this.#session = session;
    this.#tell = tell;
    for (const format of /** @type {const} */ (["csv", "jsonl"])) {
      onClick(`download-${format}`, () => this.download(format, session.room?.match?.match));
      onClick(`results-${format}`, () => this.download(format, session.room?.match?.match, toast));
    }
  }

  /** @param {Room} room */
  draw({ match }) {
    if (match === this.#drawn) return;
    this.#drawn = match;
    const { player } = this.#session;
    byId("match-listing").hidden = byId("downloads").hidden = !match;
    drawMatchSeed(byId("match-seed"), match);
    if (!match) return setText(byId("match-about"), "The table comes after the first race.");
    setText(byId("match-about"), match.over ? winnerLine(match, player) : progressLine(match));
    drawMatchTable(byId("match-listing"), match, player);
  }

  /** @param {keyof FILE_TYPES} format @param {string | undefined} match */
  async download(format, match, tell = this.#tell) {
    if (this.#isDownloading || !match) return;
    this.#isDownloading = true;
    tell("Gathering the results…");
    const got = await downloadMatch((request) => this.#session.query(request), format, match);
    this.#isDownloading = false;
    if (typeof got === "string") {
      tell(`Nothing was downloaded. ${got}`);
      return byId("room-note").scrollIntoView({ block: "nearest" });
    }
    saveFile(got.file, [got.text], FILE_TYPES[format]);
    tell(`Downloaded ${got.file}.`);
  }
}
