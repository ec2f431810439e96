// Numbers and names as players read them.

/** @param {number} ms @returns {string} As 9.876, or 1:02.345. */
export function formatTime(ms) {
  const whole = Math.floor(ms);
  const minutes = Math.floor(whole / 60000);
  const seconds = ((whole % 60000) / 1000).toFixed(3);
  return minutes ? `${minutes}:${seconds.padStart(6, "0")}` : seconds;
}

/** @param {number} moves @param {number} ms */
export function formatTps(moves, ms) {
  return (ms >= 1 ? (moves * 1000) / ms : 0).toFixed(1);
}

/** @param {number} count @param {string} noun */
export function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {{rows: number, cols: number}} size */
export function formatSize({ rows, cols }) {
  return `${rows} rows, ${cols} columns`;
}

/** @param {number} place */
export function ordinal(place) {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return place + ((!isTeen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** @param {number} ms */
export function formatDuration(ms) {
  return `${formatTime(ms)}${ms < 60000 ? " seconds" : ""}`;
}

/** @param {number} ms A ghost's first look. */
export function formatLook(ms) {
  return ms < 60000 ? `${(ms / 1000).toFixed(1)} seconds` : formatTime(ms).slice(0, -4);
}

/** @param {number} ms */
export function formatLimit(ms) {
  return ms % 60000 ? `${ms / 1000} s` : `${ms / 60000} min`;
}

/** @param {{player: string, name?: string, namesake?: boolean}} entry */
export function shownName({ player, name, namesake }) {
  return namesake ? player : (name ?? player);
}

/** @param {{name: string, won: number, lost: number}} rival */
export function formatHeadToHead({ name, won, lost }) {
  if (won === lost) return `You and ${name} are level at ${won} each.`;
  return won > lost ? `You lead ${won} to ${lost}.` : `${name} leads ${lost} to ${won}.`;
}

/**
 * A racer's time, or why they have none.
 * @param {{place: number | null, status: string, percent: number, elapsed_ms: number,
 *   kicked?: boolean}} standing
 */
export function formatFinish({ place, status, percent, elapsed_ms, kicked }) {
  if (place) return formatTime(elapsed_ms);
  if (kicked) return "kicked";
  return status === "forfeit" ? "gave up" : `${percent}% done`;
}

/** @param {number} moves @param {number} ms */
export function formatSolve(moves, ms) {
  return `${countOf(moves, "move")} and ${formatDuration(ms)}`;
}
