// The page's clock. The browser's steady clock may stand still while the device sleeps, and the
// server's does not, so the calendar makes up the difference.

// The two are read a moment apart, and some browsers blur them.
const SLEEP_MIN_MS = 250;

export class Clock {
  #sleptMs = 0;
  /** How far the calendar was ahead of the steady clock when they were last read. */
  #lead = Infinity;
  #steady;
  #date;

  /** @param {() => number} steady @param {() => number} date */
  constructor(steady, date) {
    this.#steady = steady;
    this.#date = date;
  }

  now() {
    const [before, date, steady] = [this.#steady(), this.#date(), this.#steady()];
    // A page that was held up between the readings must not take that for a sleep.
    if (steady - before > SLEEP_MIN_MS / 2) return steady + this.#sleptMs;
    const gained = date - steady - this.#lead;
    if (gained > SLEEP_MIN_MS) this.#sleptMs += gained;
    this.#lead = date - steady;
    return steady + this.#sleptMs;
  }

  /**
   * When the player acted, which on a busy page is well before the event is handled.
   * @param {{timeStamp: number}} event
   */
  timeOf({ timeStamp }) {
    const now = this.now();
    return Math.min(now, timeStamp + this.#sleptMs);
  }
}

export const clock = new Clock(
  () => performance.now(),
  () => Date.now(),
);
