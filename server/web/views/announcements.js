// Shows what the server's operator has announced, until the player dismisses it.

import { byId, make } from "./dom.js";

/** @import {AnnouncementMessage} from "../state/protocol.js" */
/** @import {Session} from "../state/session.js" */

export class Announcements {
  /** @type {HTMLElement[]} */
  #places = [];
  /** @type {AnnouncementMessage[] | null} */
  #drawn = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    byId("side").prepend(this.#makePlace());
    // An open dialog hides the rest of the page, from screen readers too.
    for (const dialog of document.querySelectorAll("dialog")) dialog.append(this.#makePlace());
  }

  draw() {
    const { announcements } = this.#session;
    if (announcements === this.#drawn) return;
    this.#drawn = announcements;
    const lineOf = (/** @type {AnnouncementMessage} */ { text }) =>
      make("p", "", make("b", "", "From the operator: "), make("bdi", "", text));
    for (const place of this.#places) place.replaceChildren(...announcements.map(lineOf));
  }

  // It stays in the page while it is empty, since a screen reader only follows what is there.
  #makePlace() {
    const place = make("div", "");
    place.setAttribute("role", "status");
    this.#places.push(place);
    const dismiss = make("button", "dismiss", "×");
    dismiss.ariaLabel = "Dismiss the announcement";
    dismiss.addEventListener("click", () => {
      this.#session.announcements = [];
      this.draw();
    });
    return make("div", "prompt announcement", place, dismiss);
  }
}
