// Ignores commands for a moment after a finish, so that a player who is still pressing keys does
// not skip the result by accident.

const SHOW_MS = 1200;
const QUIET_MS = 400;

export class Guard {
  #opensAt = 0;

  /** @param {number} now */
  raise(now) {
    this.#opensAt = now + SHOW_MS;
  }

  /**
   * The guard stays up until the keys have come to rest.
   * @param {number} now
   */
  notePress(now) {
    if (this.isUp(now)) this.#opensAt = Math.max(this.#opensAt, now + QUIET_MS);
  }

  /** @param {number} now */
  isUp(now) {
    return now < this.#opensAt;
  }
}
