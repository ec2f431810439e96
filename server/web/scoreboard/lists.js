// Lists of names that fill their panel, and turn their pages if they would otherwise be too small.

import { byId, make, setText, setVariables } from "../views/dom.js";
import { badgeFor, medalFor } from "../views/roster_view.js";

/**
 * @typedef {object} Row
 * @property {number | null} [place] Null shows a dash, and without it there is no medal.
 * @property {string} name
 * @property {string} kind As for a badge.
 * @property {string} [detail]
 * @property {string} [score]
 *
 * @typedef {{title: string, rows: Row[], columns: number, turns?: boolean}} List
 */

const COLUMN_ROWS = 12;
const PAGE_MS = 5000;

/** @param {Row} row */
function drawRow({ place, name, kind, detail = "", score = "" }) {
  return make(
    "li",
    "",
    place === undefined ? "" : medalFor(place),
    make("bdi", "", name),
    ...badgeFor(kind),
    make("span", "detail", detail),
    make("b", "", score),
  );
}

export class ListPanel {
  #panel;
  #drawn = "";
  #openedAt = 0;

  /** @param {string} id */
  constructor(id) {
    this.#panel = byId(id);
  }

  /** @param {List | undefined} list Without one, the panel is hidden. @param {number} now */
  draw(list, now) {
    const panel = this.#panel;
    if (panel.hidden) this.#openedAt = now;
    panel.hidden = !list;
    if (!list) return;
    const { length } = list.rows;
    const columns = Math.min(list.columns, Math.ceil(length / COLUMN_ROWS)) || 1;
    const pages = Math.ceil(length / (columns * COLUMN_ROWS)) || 1;
    const height = Math.min(Math.ceil(length / columns), COLUMN_ROWS);
    const turns = list.turns ? Math.floor((now - this.#openedAt) / PAGE_MS) : 0;
    const first = (turns % pages) * height * columns;
    const rows = list.rows.slice(first, first + height * columns);

    const [title, range] = panel.children[0].children;
    setText(title, list.title);
    setText(range, pages > 1 ? `${first + 1}–${first + rows.length} of ${length}` : "");
    setVariables(panel, { across: columns, down: height || 1 });
    const drawn = JSON.stringify(rows);
    if (drawn !== this.#drawn) panel.children[1].replaceChildren(...rows.map(drawRow));
    this.#drawn = drawn;
  }
}
