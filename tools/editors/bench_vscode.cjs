// VS Code's part of bench.mjs. It runs in the extension host, on the workspace's logs.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const vscode = require("vscode");

const rounds = 12;

async function time(...command) {
  const start = performance.now();
  const result = await vscode.commands.executeCommand(...command);
  return [performance.now() - start, result];
}

async function timeLog(uri) {
  const editor = await vscode.window.showTextDocument(uri);
  const times = { insert: [], hover: [] };
  for (let round = 1; round <= rounds; round++) {
    const [first, count] = [round * 12, editor.document.lineCount];
    editor.selection = new vscode.Selection(first, 0, first + 8, 0);
    const [insert] = await time("inferex.infer");
    assert.equal(editor.document.lineCount, count + 1);
    const [hover, hovers] = await time(
      "vscode.executeHoverProvider",
      uri,
      new vscode.Position(first + 8, 1),
    );
    assert.ok(hovers.length > 0);
    times.insert.push(insert);
    times.hover.push(hover);
  }
  return times;
}

exports.run = async function () {
  await vscode.extensions.getExtension("inferex.inferex").activate();
  // The window is still starting, which is no part of a command's time.
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ content: "warm-up 1" }),
  );
  await time("inferex.infer");
  const folder = vscode.workspace.workspaceFolders[0].uri;
  const times = {};
  // Backwards, so that the small log is timed before the large one weighs on the window.
  for (const log of fs
    .readdirSync(folder.fsPath)
    .filter((name) => name.endsWith(".log"))
    .reverse()) {
    times[log] = await timeLog(vscode.Uri.joinPath(folder, log));
  }
  return times;
};
