// Tells whether a file belongs to a game. Without one, a project gets no server and no message about it.

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** A folder is a game's if it has every file of one row. The names of hexarena's books are common, so it takes two. */
const MARKS: [string, ...string[]][] = [["Bakemons.json"], ["tiltyard.toml"], ["archetypes.json", "cast.json"]];

/** Finds a file of each folder that may be a game's. `package.json` activates the extension on the same pattern. */
export const MARK_GLOB = `**/{${MARKS.map(([first]) => first).join(",")}}`;

/** Whether any folder above a path is a game's. */
export function isInGame(path: string): boolean {
  const folder = dirname(path);
  const isMarked = MARKS.some((names) => names.every((name) => existsSync(join(folder, name))));
  return folder !== path && (isMarked || isInGame(folder));
}

/** Whether a JSON text is a Pictuary monster, which no file's name marks. */
export function isPiclet(text: string): boolean {
  return text.includes('"movepool"');
}
