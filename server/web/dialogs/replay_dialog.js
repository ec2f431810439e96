// The replay player. It lies over the game, which goes on as it was once it is closed.

import { replayAddress, replayOf } from "../state/address.js";
import { Playback } from "../state/playback.js";
import { settings, watchSettings } from "../state/settings.js";
import { shownTime } from "../state/stopwatch.js";
import { formatDuration, formatKind, formatStage, formatTime, shownName } from "../state/words.js";
import { BoardView } from "../views/board_view.js";
import { copyLink } from "../views/clipboard.js";
import {
  byId,
  dialogById,
  inputById,
  make,
  onClick,
  prefersStillness,
  setText,
} from "../views/dom.js";
import { explainRefusal, raceGhost } from "./ghost.js";

/** @import {ReplayMessage} from "../state/protocol.js" */
/** @import {Session} from "../state/session.js" */

/** @param {string} text */
const tell = (text) => setText(byId("replay-note"), text);

export class ReplayDialog {
  #dialog = dialogById("replay");
  #view = new BoardView(byId("replay-board"), byId("replay-frame"), this.#dialog);
  #scrubber = inputById("scrubber");
  #result = "";
  #isDue = false;
  /** @type {Playback | null} */
  #playback = null;
  /** 0 while paused. */
  #frame = 0;
  #session;
  #changed;

  /** @param {Session} session @param {() => void} changed Called when `result` changes. */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
    onClick("replay-play", () => this.#toggle());
    onClick("race-ghost", () => raceGhost(session, this.#result, tell));
    onClick("copy-replay", () => copyLink(location.origin + replayAddress(this.#result), tell));
    this.#scrubber.addEventListener("input", () => {
      this.#playback?.seek(this.#scrubber.valueAsNumber);
      this.#pause();
    });
    this.#scrubber.addEventListener("keydown", ({ key }) => key === " " && this.#toggle());
    this.#dialog.addEventListener("close", () => {
      if (!this.#dialog.open) this.#pause();
      changed();
    });
    document.addEventListener("click", (event) => this.#followLink(event));
    watchSettings(() => {
      this.#view.dress(settings.colours, null);
      byId("replay-board").classList.toggle("animated", settings.animate);
    });
  }

  /** The one on show. */
  get result() {
    return this.#dialog.open ? this.#result : null;
  }

  /** @param {string} result */
  open(result) {
    this.#result = result;
    this.#playback = null;
    this.#isDue = true;
    this.#pause();
    byId("player").hidden = true;
    setText(byId("replay-title"), "Replay");
    tell("Loading…");
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#changed();
    this.loadIfDue();
  }

  close() {
    this.#dialog.close();
  }

  /** A link may be opened before there is a connection, or while it is down. */
  async loadIfDue() {
    const result = this.result;
    if (!result || !this.#isDue || this.#session.status !== "online") return;
    this.#isDue = false;
    const reply = await this.#session.query({ type: "replay", result });
    if (result !== this.result) return;
    if (reply.type === "replay") this.#show(reply);
    if (reply.type !== "error") return;
    this.#isDue = reply.code === "offline";
    tell(explainRefusal(reply));
  }

  /** @param {MouseEvent} event A link to a replay opens in place, unless a new tab is wanted. */
  #followLink(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    const result = replayOf(link?.getAttribute("href") ?? "");
    if (!result || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.open(result);
  }

  /** @param {ReplayMessage} replay */
  #show(replay) {
    const playback = (this.#playback = new Playback(replay));
    const day = new Date(replay.unix_ms).toLocaleDateString(undefined, { dateStyle: "medium" });
    const time = formatDuration(shownTime(replay));
    byId("replay-title").replaceChildren(make("bdi", "", shownName(replay)), ` in ${time}`);
    setText(byId("replay-about"), `${formatKind(replay)} · ${day}`);
    const splits = replay.splits_ms?.map(formatTime).join(" · ");
    setText(byId("replay-splits"), splits ? `Splits: ${splits}` : "");
    byId("replay-spoiler").hidden = !replay.seed || Boolean(replay.you);
    setText(byId("skip-label"), `Skip the first look (${formatTime(playback.longLookMs)})`);
    byId("skip-field").hidden = !playback.longLookMs || !playback.isContest;
    setText(byId("replay-from"), `from ${playback.isContest ? "first sight" : "the first move"}`);
    byId("player").hidden = false;
    tell("");
    this.#scrubber.max = String(playback.length);
    this.#scrubber.focus();
    if (prefersStillness()) this.#draw();
    else this.#play(playback);
  }

  #toggle() {
    if (this.#frame) this.#pause();
    else if (this.#playback) this.#play(this.#playback);
  }

  /** @param {Playback} playback */
  #play(playback) {
    cancelAnimationFrame(this.#frame);
    if (playback.isOver) playback.seek(0);
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      if (settings.skipLook || !playback.isContest) playback.skipLook();
      playback.advance((now - before) * Number(inputById("speed").value));
      before = now;
      this.#frame = playback.isOver ? 0 : requestAnimationFrame(tick);
      this.#draw();
    };
    tick();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#draw();
  }

  #draw() {
    if (!this.#playback) return;
    const { board, moves, length, shownMs } = this.#playback;
    this.#view.draw(board);
    this.#scrubber.valueAsNumber = moves;
    setText(byId("replay-clock"), formatTime(shownMs));
    const stage = formatStage(this.#playback);
    setText(byId("replay-moves"), `${stage && `${stage}\n`}Move ${moves} of ${length}`);
    setText(byId("replay-play"), this.#frame ? "Pause" : "Play");
  }
}
