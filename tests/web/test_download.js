import assert from "node:assert/strict";
import { test } from "node:test";

import { downloadMatch } from "../../server/web/state/download.js";
import { OFFLINE } from "../../server/web/state/link.js";

const page = (text, next) => ({ type: "download", file: "match.csv", text, next });

test("a CSV is its pages in order, after one byte order mark", async () => {
  const pages = [page("name\n", "1"), page("Zoë\n", null)];
  const asked = [];
  const ask = async (request) => pages[asked.push(request) - 1];
  const file = await downloadMatch(ask, "csv", "m1");
  assert.deepEqual(file, { file: "match.csv", text: "\uFEFFname\nZoë\n" });
  const request = { type: "download", format: "csv", match: "m1" };
  assert.deepEqual(asked, [
    { ...request, after: undefined },
    { ...request, after: "1" },
  ]);
});

test("JSON lines have no byte order mark", async () => {
  const { text } = await downloadMatch(async () => page("{}\n", null), "jsonl", "m1");
  assert.equal(text, "{}\n");
});

test("a drop between pages gives the reason, and no part of the file", async () => {
  const replies = [page("name\n", "1"), OFFLINE];
  assert.equal(await downloadMatch(async () => replies.shift(), "csv", "m1"), OFFLINE.message);
});
