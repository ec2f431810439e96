// Gathers a match's results as one file.

/** @import {Reply} from "./link.js" */
/** @import {Request} from "./protocol.js" */

// Without this mark, a spreadsheet reads a CSV in the system's own encoding, and garbles names.
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * @param {(request: Request) => Promise<Reply>} ask
 * @param {"csv" | "jsonl"} format
 * @param {string} match
 * @returns {Promise<{file: string, text: string} | string>} The whole file, or why there is none.
 */
export async function downloadMatch(ask, format, match) {
  let text = format === "csv" ? BYTE_ORDER_MARK : "";
  /** @type {string | undefined} */
  let after;
  for (;;) {
    const page = await ask({ type: "download", format, match, after });
    if (page.type === "error") return page.message;
    if (page.type !== "download") return "The server sent something else.";
    text += page.text;
    if (!page.next) return { file: page.file, text };
    after = page.next;
  }
}
