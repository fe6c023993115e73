// Starts `tiltyard lsp` and connects VS Code to it. Every feature is the server's.

import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import { commands, window, workspace } from "vscode";
import type { ExtensionContext, LogOutputChannel, TextDocument } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { isInGame, isPiclet, MARK_GLOB } from "./games";

const SETTING = "tiltyard.path";
const RESTART = "tiltyard.restart";

/** The server picks out those that belong to a game, and registers its own file watchers. */
const DOCUMENTS = [
  { scheme: "file", language: "json" },
  { scheme: "file", language: "jsonc" },
  // By name, since VS Code has no TOML language of its own.
  { scheme: "file", pattern: "**/tiltyard.toml" },
  { scheme: "file", pattern: "**/[Tt]eams/*.txt" },
];

let client: LanguageClient | undefined;
/** The last start or stop asked for, if any was. Each waits for the one before, so there is never a second server. */
let turn: Promise<void> | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("tiltyard", { log: true });
  const restart = (): Promise<void> => (turn = deactivate().then(() => start(log)));
  const startIfInGame = (document: TextDocument): void => {
    if (turn || document.uri.scheme !== "file") return;
    const isJson = document.languageId.startsWith("json");
    if (isInGame(document.uri.fsPath) || (isJson && isPiclet(document.getText()))) void restart();
  };
  context.subscriptions.push(
    log,
    commands.registerCommand(RESTART, restart),
    workspace.onDidOpenTextDocument(startIfInGame),
    workspace.onDidChangeConfiguration((change) => {
      if (turn && change.affectsConfiguration(SETTING)) void restart();
    }),
  );
  workspace.textDocuments.forEach(startIfInGame);
  const marks = turn ? [] : await workspace.findFiles(MARK_GLOB, "**/node_modules/**");
  if (!turn && marks.some((mark) => isInGame(mark.fsPath))) void restart();
}

export async function deactivate(): Promise<void> {
  await turn;
  // This rejects if the server never started or does not answer. The library kills one that lingers.
  await client?.dispose().catch(() => undefined);
  client = undefined;
}

async function start(log: LogOutputChannel): Promise<void> {
  const named = workspace.getConfiguration().get<string>(SETTING)?.trim() || "tiltyard";
  const command = named.replace(/^~(?=[/\\])/, homedir);
  // The library would run it in the workspace, where Windows looks for a program before it looks on the PATH.
  const options = { cwd: homedir() };
  try {
    // Tried first, as the library answers a missing or old program with restarts and messages that give no remedy.
    await promisify(execFile)(command, ["lsp", "--help"], { ...options, timeout: 10_000 });
  } catch (error) {
    log.error(String(error));
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    void advise(isMissing ? `Cannot find the program "${command}".` : `Cannot run "${command} lsp".`, log);
    return;
  }
  const server = { command, args: ["lsp"], options };
  client = new LanguageClient("tiltyard", server, { documentSelector: DOCUMENTS, outputChannel: log });
  // The library shows a failure itself.
  await client.start().catch(() => undefined);
}

async function advise(problem: string, log: LogOutputChannel): Promise<void> {
  const remedy =
    'Install tiltyard by running "cargo install --locked --path ." in its source folder, ' +
    `or set "${SETTING}" to the program's full path.`;
  const choice = await window.showErrorMessage(`${problem} ${remedy}`, "Open the setting", "Try again", "Show the log");
  if (choice === "Open the setting") await commands.executeCommand("workbench.action.openSettings", SETTING);
  if (choice === "Try again") await commands.executeCommand(RESTART);
  if (choice === "Show the log") log.show();
}
