// Keeps the player's moves and commands in order. After a request whose reply is a board, such as
// `undo`, later input waits here, so that it applies to the new board.

export const WAITING_MAX = 1000;

export class InputQueue {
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

  /**
   * Queues all input until the reply has come.
   * @param {Promise<unknown>} reply
   */
  async holdFor(reply) {
    this.isHeld = true;
    await reply;
    this.isHeld = false;
    while (!this.isHeld && this.#waiting.length > 0) this.#waiting.shift()?.act();
  }

  /** Forgets the waiting moves, which were meant for a board that GO has replaced. */
  dropMoves() {
    this.#waiting = this.#waiting.filter(({ kind }) => kind !== "move");
  }
}
