// Reads and writes the browser's storage. The game still plays if the browser refuses to store
// anything, or if what it holds is damaged.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {unknown} value Unlike typeof, this tells lists, null and objects apart. */
const kindOf = (value) => Object.prototype.toString.call(value);

/**
 * @template {Record<string, unknown>} Values
 * @param {Area} area @param {string} key @param {Values} defaults @returns {Values}
 */
export function recall(area, key, defaults) {
  try {
    const stored = JSON.parse(globalThis[area].getItem(`slidepuzzle.${key}`) ?? "{}");
    const valid = Object.entries(stored).filter(
      ([name, value]) => name in defaults && kindOf(value) === kindOf(defaults[name]),
    );
    return { ...defaults, ...Object.fromEntries(valid) };
  } catch {
    return { ...defaults };
  }
}

/** How many players this browser has had erased, and who erased the last. */
export function recallErasures() {
  return recall("localStorage", "erasures", { count: 0, isByOperator: false });
}

/** @param {boolean} isByOperator */
export function countErasure(isByOperator) {
  remember("localStorage", "erasures", { count: recallErasures().count + 1, isByOperator });
}

let erasuresAtLoad = recallErasures().count;

/** Whether a player has been erased since this tab was loaded. What it knows is then theirs. */
export function isTabStale() {
  return recallErasures().count !== erasuresAtLoad;
}

/** This serves where the count has not changed, as in a browser that stores nothing. */
export function markTabStale() {
  erasuresAtLoad = -1;
}

/** A tab that has just been loaded knows nothing of any erased player. */
export function markTabFresh() {
  erasuresAtLoad = recallErasures().count;
}

/**
 * A stale tab stores nothing, so that it cannot bring an erased player back.
 * @param {Area} area
 * @param {string} key
 * @param {object} values
 * @returns {boolean} Whether it was kept.
 */
export function remember(area, key, values) {
  if (isTabStale()) return false;
  try {
    globalThis[area].setItem(`slidepuzzle.${key}`, JSON.stringify(values));
    return true;
  } catch {
    return false;
  }
}

/** @param {Area} area @param {string} key */
export function forget(area, key) {
  try {
    globalThis[area].removeItem(`slidepuzzle.${key}`);
  } catch {
    // A browser that stores nothing has nothing to forget.
  }
}

/** @param {Area} area @param {string} prefix @returns {string[]} The keys that begin with it. */
export function keysUnder(area, prefix) {
  try {
    return Object.keys(globalThis[area])
      .filter((key) => key.startsWith(`slidepuzzle.${prefix}`))
      .map((key) => key.slice("slidepuzzle.".length));
  } catch {
    return [];
  }
}
