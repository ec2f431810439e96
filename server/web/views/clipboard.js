// Copies text to the clipboard.

import { make } from "./dom.js";
import { toast } from "./notices.js";

// Plain HTTP has no navigator.clipboard.
/** @param {string} text */
function copyBySelection(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = make("textarea", "unseen", text);
  field.readOnly = true;
  // All that is outside a modal dialog is inert.
  (focused?.closest("dialog") ?? document.body).append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return isCopied;
}

/** @param {string} text */
export async function copyText(text) {
  const isCopied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  return isCopied || copyBySelection(text);
}

/** @param {string} link @param {(text: string) => void} tell */
export async function copyLink(link, tell = toast) {
  tell((await copyText(link)) ? "Link copied. Send it to a friend." : `Copy this link: ${link}`);
}
