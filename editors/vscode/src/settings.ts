import { homedir } from "node:os";
import * as vscode from "vscode";

const serverKeys = [
  "dialect",
  "literal",
  "anchors",
  "top",
  "hoverOnSelection",
  "logFile",
  "logLevel",
];

// In an untrusted workspace VS Code itself withholds the workspace's values of the settings that
// package.json lists under `restrictedConfigurations`.
function configuration(): vscode.WorkspaceConfiguration {
  return vscode.workspace.getConfiguration("inferex");
}

export function serverSettings(): Record<string, unknown> {
  return Object.fromEntries(serverKeys.map((key) => [key, configuration().get(key)]));
}

export function serverPath(): string {
  return configuration()
    .get("serverPath", "")
    .replace(/^~(?=[/\\])/, homedir);
}

export function syncLimit(): number {
  return configuration().get("syncLimit", 0);
}
