// The private key to the player's records. All tabs of a browser share it.

import { recall, remember } from "./storage.js";

// This copy serves in a browser that refuses to store anything.
let lastKey = "";

export const playerKey = {
  recall: () => (lastKey = recall("localStorage", "key", { key: lastKey }).key),
  /** @param {string} key */
  keep(key) {
    remember("localStorage", "key", { key: (lastKey = key) });
  },
};
