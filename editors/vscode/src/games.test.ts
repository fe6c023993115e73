import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { isInGame, isPiclet, MARK_GLOB } from "./games";

const SETUPS = resolve("../../setups");

void test("a file of each example game starts the server", () => {
  const games = readdirSync(SETUPS, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  assert.ok(games.some((game) => game.name === "tidewrack"));
  for (const game of games) {
    const folder = join(SETUPS, game.name);
    const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".json"));
    const starts = (path: string): boolean => isInGame(path) || isPiclet(readFileSync(path, "utf8"));
    assert.ok(files.map((name) => join(folder, name)).some(starts), game.name);
  }
});

void test("another project's JSON does not", () => {
  assert.ok(!isInGame(resolve("package.json")));
});

void test("the extension is activated by the files that it looks for", () => {
  assert.ok(readFileSync("package.json", "utf8").includes(`"workspaceContains:${MARK_GLOB}"`));
});
