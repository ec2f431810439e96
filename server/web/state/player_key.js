// The player's private key, their name, and the keys that they had before. All tabs share them.

import { forget, isTabStale, recall, remember } from "./storage.js";

/** @typedef {{key: string, name: string}} EarlierKey */

// These copies serve in a browser that refuses to store anything.
let lastKey = "";
let lastName = "";
/** @type {EarlierKey[]} */
let lastEarlier = [];
let wasErasing = false;

/** @param {string} one @param {string} other The server ignores case. */
export function isSameKey(one, other) {
  return one.toLowerCase() === other.toLowerCase();
}

export const playerKey = {
  recall() {
    return (lastKey = isTabStale() ? "" : recall("localStorage", "key", { key: lastKey }).key);
  },

  /** The name is for a server that has none for the key. */
  recallName() {
    const { name } = recall("localStorage", "player", { name: lastName });
    return (lastName = isTabStale() ? "" : name);
  },

  /** Whether the key's erasure has been asked for, and not answered. */
  recallErasing: () => recall("localStorage", "erasing", { isAsked: wasErasing }).isAsked,

  /** @returns {EarlierKey[]} The latest first. */
  recallEarlier() {
    const { keys } = recall("localStorage", "earlier_keys", { keys: lastEarlier });
    return keys.filter((entry) => typeof entry?.key === "string");
  },

  /**
   * The former key joins the earlier ones, so that no key is ever lost.
   * @param {EarlierKey} former @param {EarlierKey} next
   */
  replace(former, next) {
    const others = this.recallEarlier().filter(
      ({ key }) => !isSameKey(key, former.key) && !isSameKey(key, next.key),
    );
    lastEarlier = former.key ? [former, ...others] : others;
    remember("localStorage", "earlier_keys", { keys: lastEarlier });
    this.keep(next.key);
    this.keepName(next.name);
    this.keepErasing(false);
  },

  /** @param {string} key */
  keep(key) {
    remember("localStorage", "key", { key: (lastKey = key) });
  },

  /** @param {string} name */
  keepName(name) {
    remember("localStorage", "player", { name: (lastName = name) });
  },

  /** @param {boolean} isAsked */
  keepErasing(isAsked) {
    wasErasing = isAsked;
    if (isAsked) remember("localStorage", "erasing", { isAsked });
    else forget("localStorage", "erasing");
  },

  forget() {
    lastKey = lastName = "";
    forget("localStorage", "key");
    forget("localStorage", "player");
    this.keepErasing(false);
  },

  /** @param {string} unwanted */
  forgetEarlier(unwanted) {
    lastEarlier = this.recallEarlier().filter(({ key }) => !isSameKey(key, unwanted));
    if (lastEarlier.length > 0) remember("localStorage", "earlier_keys", { keys: lastEarlier });
    else forget("localStorage", "earlier_keys");
  },
};
