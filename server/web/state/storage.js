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

/**
 * @param {Area} area
 * @param {string} key
 * @param {object} values
 * @returns {boolean} Whether it was kept.
 */
export function remember(area, key, values) {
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
