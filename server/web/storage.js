// What the browser remembers. It may refuse, or hold anything, and the game still plays.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @template {Record<string, string | boolean>} Values
 * @param {Area} area @param {string} key @param {Values} defaults @returns {Values}
 */
export function recall(area, key, defaults) {
  try {
    const stored = JSON.parse(window[area].getItem(`slidepuzzle.${key}`) ?? "{}");
    const valid = Object.entries(stored).filter(
      ([name, value]) => typeof value === typeof defaults[name],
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
    window[area].setItem(`slidepuzzle.${key}`, JSON.stringify(values));
    return true;
  } catch {
    return false;
  }
}
