// Hands text to the browser as a download.

import { make } from "./dom.js";

const DOWNLOAD_START_MS = 60000;

/** @param {string} name @param {string[]} parts @param {string} type */
export function saveFile(name, parts, type) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
}
