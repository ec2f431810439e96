// Holds the page to its layout: imports point one way, and state/ needs no browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROOT = fileURLToPath(new URL("../../server/web", import.meta.url));

// A folder may import from itself and from those after it.
const FOLDERS = ["scoreboard", ".", "dialogs", "views", "state"];

const BROWSER_NAMES =
  /(?<![\w.#])(document|window|location|history|navigator|matchMedia|addEventListener|requestAnimationFrame|\w*Element)\b/;

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const scriptsIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".js"))
    .map((name) => join(folder, name));
const scripts = FOLDERS.flatMap(scriptsIn);

// Imports of types count too.
function importsOf(file) {
  const found = read(file).matchAll(/(?:from |import\(?\s*)"(\.[^"]+)"/g);
  return [...found].map(([, path]) => join(dirname(file), path));
}

test("a file imports only from its own folder and those below it", () => {
  assert.ok(importsOf("main.js").includes("state/session.js"));
  const level = (file) => FOLDERS.indexOf(dirname(file));
  for (const file of scripts)
    for (const other of importsOf(file))
      assert.ok(level(other) >= level(file), `${file} imports ${other}`);
});

test("no files import each other in a circle", () => {
  const cleared = new Set();
  const follow = (file, trail) => {
    assert.ok(!trail.includes(file), [...trail, file].join(" -> "));
    if (cleared.has(file)) return;
    for (const other of importsOf(file)) follow(other, [...trail, file]);
    cleared.add(file);
  };
  for (const file of scripts) follow(file, []);
});

test("state/ names nothing of the DOM, and loads without one", async () => {
  for (const file of scriptsIn("state")) {
    const code = read(file).replace(/\/\*[^]*?\*\/|\/\/.*|".*?"/g, "");
    assert.equal(BROWSER_NAMES.exec(code)?.[0], undefined, file);
    await import(pathToFileURL(join(ROOT, file)));
  }
});
