// Keeps what the player does in order. While a board is on its way, the rest waits for it.

export const WAITING_MAX = 1000;

export class Turns {
  isHeld = false;
  /** @type {{kind: "move" | "command", act: () => unknown}[]} */
  #waiting = [];

  /**
   * @param {"move" | "command"} kind @param {() => unknown} act
   * @returns {boolean} False if too much is waiting already.
   */
  take(kind, act) {
    if (this.#waiting.length >= WAITING_MAX) return false;
    if (this.isHeld) this.#waiting.push({ kind, act });
    else act();
    return true;
  }

  /** @param {Promise<unknown>} reply */
  async holdFor(reply) {
    this.isHeld = true;
    await reply;
    this.isHeld = false;
    while (!this.isHeld && this.#waiting.length > 0) this.#waiting.shift()?.act();
  }

  /** They were meant for a board that has gone. */
  dropMoves() {
    this.#waiting = this.#waiting.filter(({ kind }) => kind !== "move");
  }
}
