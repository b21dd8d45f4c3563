// VS Code's part of bench.mjs. It runs in the extension host, on the workspace's logs.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");

const extension = require("vscode").extensions.getExtension("inferex.inferex");
// Each extension has a copy of the API, and this needs to see the pickers that Inferex opens.
const vscode = createRequire(path.join(extension.extensionPath, "dist/extension.js"))("vscode");

const rounds = 12;
const slowRounds = 3;
/** A person takes longer to select lines. Meanwhile the window draws the file. */
const pauseAfterOpening = 3000;
const pauseBeforeCommand = 100;

async function timeLog(uri, regex) {
  const editor = await vscode.window.showTextDocument(uri);
  const { document } = editor;
  const rows = [];
  const time = async (feature, selection, ...command) => {
    editor.selection = new vscode.Selection(...selection);
    await sleep(pauseBeforeCommand);
    const start = performance.now();
    const result = await vscode.commands.executeCommand(...command);
    rows.push([feature, performance.now() - start]);
    return result;
  };
  const timeHover = async (feature, line) => {
    const command = ["vscode.executeHoverProvider", uri, new vscode.Position(line, 1)];
    assert.ok((await time(feature, [line, 1, line, 1], ...command)).length > 0);
  };
  const timePicker = async (feature, ...rest) => {
    let isShown = false;
    vscode.window.showQuickPick = async () => void (isShown = true);
    await time(feature, ...rest);
    assert.ok(isShown, `${feature} showed no picker`);
  };

  await sleep(pauseAfterOpening);
  for (let round = 1; round <= rounds; round++) {
    const [first, count] = [round * 12, document.lineCount];
    await time(round === 1 ? "first insert" : "insert", [first, 0, first + 8, 0], "inferex.infer");
    assert.equal(document.lineCount, count + 1);
    await timeHover(round === 1 ? "first hover" : "hover", first + 8);
  }
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), `${regex}\n10.0.0.1:8080\n`));
  for (let line = 2; line < 2 + slowRounds; line++) {
    await timeHover("explain", 0);
    await timePicker("repair", [1, 0, 2, 0], "inferex.alsoMatch");
    await time("find", [line, 0, line, 0], "inferex.find");
    await vscode.commands.executeCommand("inferex.findCopyValues");
    assert.ok((await vscode.env.clipboard.readText()).split("\n").length > document.lineCount / 2);
    await vscode.commands.executeCommand("inferex.findStop");
    await timePicker("formats", [line, 0, line, 0], "inferex.formats");
  }
  const { range, text } = document.lineAt(2);
  await editor.edit((edit) => edit.replace(range, text.replace(/\[(.*)Z\]/, "$1")));
  for (let round = 0; round < slowRounds; round++) {
    await timePicker("repeat an edit", [2, 0, 2, 0], "inferex.repeat");
  }
  return rows;
}

/** VS Code takes long over a window's first edit, whoever makes it. */
async function timeBareEdit(uri) {
  const editor = await vscode.window.showTextDocument(uri);
  await sleep(pauseAfterOpening);
  const start = performance.now();
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), "\n"));
  return performance.now() - start;
}

exports.run = async function () {
  await extension.activate();
  const folder = vscode.workspace.workspaceFolders[0].uri;
  const { logs, regex, bareEdit } = JSON.parse(
    fs.readFileSync(path.join(folder.fsPath, "bench.json")),
  );
  if (bareEdit) return timeBareEdit(vscode.Uri.joinPath(folder, bareEdit));
  const times = {};
  for (const log of logs) times[log] = await timeLog(vscode.Uri.joinPath(folder, log), regex);
  return times;
};
