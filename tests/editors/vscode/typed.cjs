// The tests of host.cjs that concern a regex that is already in a file.
const assert = require("node:assert/strict");
const vscode = require("vscode");

const { until } = require("./support.cjs");

const run = vscode.commands.executeCommand;

module.exports = ({ open, select, line, codeActions, runAction }) => ({
  async "a regex in the file is explained, converted and tested"() {
    const editor = await open("typed.js", "const id = /^[A-z]{2}-\\d+$/;\n// AB-12\n// AB-x\n");
    const position = new vscode.Position(0, 14);
    const actions = await codeActions(select(editor, [0, 14, 0, 14]));
    const [hover] = await run("vscode.executeHoverProvider", editor.document.uri, position).then(
      (hovers) => hovers.filter(({ contents }) => contents[0].value.includes("Inferex")),
    );
    assert.match(hover.contents[0].value, /\[Fix\]\(command:[^]*one or more digits/);
    await runAction(actions.find(({ title }) => title.startsWith("Fix the regex")));
    assert.equal(line(editor, 0), "const id = /^[A-Za-z]{2}-\\d+$/;");
    await run("inferex.convert", "go");
    assert.equal(await vscode.env.clipboard.readText(), "`^[A-Za-z]{2}-\\d+$`");
    select(editor, [1, 0, 3, 0]);
    await run("inferex.test");
    const report = await until("the report", () =>
      vscode.workspace.textDocuments.find(({ uri }) => uri.scheme === "inferex-report"),
    );
    assert.match(report.getText(), /1 of 2 lines matches[^]*wants a digit/);
    await run("workbench.action.closeAllEditors");
  },
});
