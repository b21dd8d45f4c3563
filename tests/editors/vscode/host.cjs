// Tests that run inside the extension host, with the whole vscode API.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");

const { assertSeparates, until } = require("./support.cjs");

const run = vscode.commands.executeCommand;
const extension = vscode.extensions.getExtension("inferex.inferex");
const folder = vscode.workspace.workspaceFolders[0].uri.fsPath;
const ids = ["AB-1234", "XY-56789", "QRS-204"];

async function open(name, text) {
  fs.writeFileSync(path.join(folder, name), text);
  return vscode.window.showTextDocument(vscode.Uri.file(path.join(folder, name)));
}

function select(editor, ...ranges) {
  editor.selections = ranges.map((range) => new vscode.Selection(...range));
  return editor;
}

async function selected(name, lines) {
  return select(await open(name, lines.join("\n") + "\n"), [0, 0, lines.length, 0]);
}

const line = (editor, index) => editor.document.lineAt(index).text;

/** Not `vscode.executeCodeActionProvider`'s first answer: the provider registers a little later. */
function codeActions({ document, selection }) {
  return until("code actions", async () => {
    const actions = await run("vscode.executeCodeActionProvider", document.uri, selection);
    const ours = actions.filter((action) => action.command?.command.startsWith("inferex."));
    return ours.length > 0 && ours;
  });
}

/** The server's edit may land after its reply. */
async function runAction({ command }) {
  const { document } = vscode.window.activeTextEditor;
  const { version } = document;
  await run(command.command, ...command.arguments);
  await until("the action's edit", () => document.version > version);
}

function fromPython(literal, lead = "") {
  assert.ok(literal.startsWith(`${lead}r"`) && literal.endsWith('"'), literal);
  return literal
    .slice(lead.length + 2, -1)
    .replace("(?a)", "")
    .replace("\\A", "^")
    .replace("\\Z", "$");
}

/** Whether the only selection is a cursor at the end of that line. */
const endsLine = ({ selections, document }, index) =>
  selections.length === 1 &&
  selections[0].isEmpty &&
  selections[0].active.isEqual(document.lineAt(index).range.end);

async function hoverText({ document }, index) {
  const hovers = await run(
    "vscode.executeHoverProvider",
    document.uri,
    new vscode.Position(index, 1),
  );
  return hovers.flatMap((hover) => hover.contents.map((content) => content.value)).join("\n");
}

async function acceptingPicker(command) {
  let done = false;
  const running = command.then(() => (done = true));
  await until("the picker", () =>
    run("workbench.action.acceptSelectedQuickOpenItem").then(() => done),
  );
  await running;
}

async function withSetting(key, value, body) {
  const set = (to) => vscode.workspace.getConfiguration("inferex").update(key, to, true);
  await set(value);
  await body().finally(() => set(undefined));
}

/** Runs the body with a server whose input is copied to a file, which `received` reads. */
async function withRecordedServer(body) {
  const [script, input, pid] = ["recorder", "input", "pid"].map((name) => path.join(folder, name));
  const server = path.join(extension.extensionPath, "bin/inferex");
  const text = `#!/bin/bash\necho $$ >${pid}\nexec ${server} "$@" < <(tee ${input})\n`;
  fs.writeFileSync(script, text, { mode: 0o755 });
  fs.writeFileSync(input, "");
  const received = (part) => fs.readFileSync(input, "utf8").includes(part);
  await withSetting("serverPath", `~/${path.relative(os.homedir(), script)}`, async () => {
    await until("the recorded server", () => received('"initialized"'));
    await body({ received, pid: () => Number(fs.readFileSync(pid, "utf8")) });
  });
}

const tests = {
  async "the code action inserts a regex that has a hover, as one undo step"() {
    const editor = await selected("action.log", ids);
    await runAction((await codeActions(editor))[0]);
    assertSeparates(line(editor, 3), ids, ["hello", "AB-"]);
    await until("the samples to be deselected", () => endsLine(editor, 3));
    const hover = await hoverText(editor, 3);
    assert.ok(hover.includes(line(editor, 3)) && hover.includes("%"), hover);
    await run("undo");
    await until("the undo", () => editor.document.getText() === ids.join("\n") + "\n");
  },

  async "infer quotes and indents for the language, and reads comments"() {
    const editor = await selected("ids.py", ["    # AB-1234", "    # XY-56789"]);
    await run("inferex.infer");
    assertSeparates(fromPython(line(editor, 2), "    # "), ["AB-1234"], ["# AB-1234"]);
  },

  async "a file with a BOM and CRLF keeps its line ends"() {
    const editor = select(await open("dos.txt", `\ufeff${ids.join("\r\n")}\r\n`), [0, 0, 3, 0]);
    await run("inferex.infer");
    assertSeparates(line(editor, 3), ids, ["hello"]);
    assert.ok(endsLine(editor, 3));
    assert.equal(editor.document.getText(), [...ids, line(editor, 3), ""].join("\r\n"));
  },

  async "the code action and the command list exactly the selected strings"() {
    const editor = await selected("exactly.txt", ["db1", "db2", "db3", "db4"]);
    await runAction((await codeActions(editor)).find(({ title }) => title.includes("exactly")));
    assert.equal(line(editor, 4), "^db[1-4]$");
    select(editor, [0, 0, 2, 0]);
    await run("inferex.inferExactly");
    assert.equal(line(editor, 2), "^db[12]$");
  },

  async "replace leaves only the regex"() {
    const editor = await selected("replace.txt", ids);
    await run("inferex.replace");
    assertSeparates(editor.document.getText().trimEnd(), ids, ["hello"]);
  },

  async "inferNamed captures the fields"() {
    const editor = await selected("named.txt", ["pid=12 user=ann", "pid=3456 user=robert"]);
    await run("inferex.inferNamed");
    assert.equal(new RegExp(line(editor, 2)).exec("pid=12 user=ann").groups.pid, "12");
  },

  async "each cursor gives a sample, to commands and to code actions"() {
    const ways = [
      () => run("inferex.infer"),
      async (editor) => runAction((await codeActions(editor))[0]),
    ];
    for (const [index, infer] of ways.entries()) {
      const editor = await open(`cursors${index}.txt`, "🎉 a=1 x\nok b=2! y\n");
      await infer(select(editor, [1, 3, 1, 7], [0, 3, 0, 6]));
      assertSeparates(line(editor, 2), ["a=1", "b=2!"], ["ok b=2! y"]);
    }
  },

  async "an untitled file works, also after its language changes"() {
    const document = await vscode.workspace.openTextDocument({
      content: ids.join("\n"),
      language: "plaintext",
    });
    const editor = select(await vscode.window.showTextDocument(document), [0, 0, 2, 7]);
    await run("inferex.infer");
    assertSeparates(line(editor, 3), ids, ["hello"]);
    await vscode.languages.setTextDocumentLanguage(document, "go");
    select(editor, [0, 0, 1, 8]);
    await run("inferex.copy");
    assertSeparates(/^`(.*)`$/.exec(await vscode.env.clipboard.readText())[1], ids.slice(0, 2), [
      "hello",
    ]);
  },

  async "a notebook cell works"() {
    const cell = new vscode.NotebookCellData(
      vscode.NotebookCellKind.Code,
      "# 10:15\n# 23:59",
      "python",
    );
    const notebook = await vscode.workspace.openNotebookDocument(
      "jupyter-notebook",
      new vscode.NotebookData([cell]),
    );
    await vscode.window.showNotebookDocument(notebook);
    const editor = await until("the cell's editor", async () => {
      await run("notebook.cell.edit");
      const active = vscode.window.activeTextEditor;
      return active?.document === notebook.cellAt(0).document && active;
    });
    select(editor, [0, 0, 1, 7]);
    await runAction((await codeActions(editor))[0]);
    await until("the cursor to move in the cell", () => endsLine(editor, 2));
    assertSeparates(fromPython(line(editor, 2)), ["10:15", "23:59"], ["hello"]);
  },

  async "a read-only document of another scheme can be copied from"() {
    const provider = vscode.workspace.registerTextDocumentContentProvider("virtual", {
      provideTextDocumentContent: () => "v1.2\nv3.45",
    });
    select(
      await vscode.window.showTextDocument(vscode.Uri.parse("virtual:versions")),
      [0, 0, 1, 5],
    );
    await run("inferex.copy");
    assertSeparates(await vscode.env.clipboard.readText(), ["v1.2", "v3.45"], ["hello"]);
    provider.dispose();
  },

  async "a regex goes from a log into a TypeScript string, by command and by code action"() {
    const ways = [
      () => run("inferex.insertHere"),
      async (editor) =>
        runAction((await codeActions(editor)).find(({ title }) => title.includes("here"))),
    ];
    for (const [index, insert] of ways.entries()) {
      const samples = index === 0 ? ["10:15", "23:59"] : ids;
      const log = await selected(`here${index}.log`, samples);
      // Only the code action needs the server to have seen the selection.
      if (index === 1) await codeActions(log);
      const editor = await open(`here${index}.ts`, 'const é = new RegExp("");\n');
      select(editor, [0, 0, 0, 5]);
      await insert(select(editor, [0, 22, 0, 22]));
      const string = /^const é = new RegExp\((.*)\);$/.exec(line(editor, 0))[1];
      assertSeparates(JSON.parse(string), samples, ["hello"]);
    }
  },

  async "only selected samples get a hover"() {
    const lines = ["import os", "total = os.getpid()", ...ids.map((id) => `# ${id}`), ""];
    const editor = select(await open("quiet.py", lines.join("\n")), [2, 0, 5, 0]);
    await until("a hover on samples", async () => (await hoverText(editor, 2)).includes("Inferex"));
    select(editor, [0, 0, 2, 0]);
    await until(
      "the next selection",
      async () => !(await hoverText(editor, 3)).includes("Inferex"),
    );
    assert.ok(!(await hoverText(editor, 1)).includes("Inferex"));
  },

  async "the choose action opens the picker"() {
    const editor = await selected("choose.txt", ids);
    const choose = (await codeActions(editor)).find(
      ({ command }) => command.command === "inferex.choose",
    );
    await acceptingPicker(runAction(choose));
    assertSeparates(line(editor, 3), ids, ["hello"]);
  },

  async "an edit never lands in a document that changed meanwhile"() {
    const editor = await selected("stale.txt", ids);
    const choosing = run("inferex.choose");
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), "new\n"));
    await acceptingPicker(choosing);
    assert.equal(editor.document.getText(), ["new", ...ids, ""].join("\n"));
  },

  async "a negative steers the regex until it is cleared"() {
    const [negative, ...samples] = ["item-43", "item-12", "item-345", "item-6"];
    const editor = select(await selected("negative.txt", [negative, ...samples]), [1, 0, 4, 0]);
    await run("inferex.infer");
    select(editor, [0, 0, 1, 0]);
    await run("inferex.markNegative");
    assertSeparates(line(editor, 4), samples, [negative]);
    await run("inferex.clearNegatives");
    select(editor, [1, 0, 4, 0]);
    await run("inferex.copy");
    assertSeparates(await vscode.env.clipboard.readText(), [negative, ...samples], []);
  },

  async "describe works from a key binding's argument, and from a comment"() {
    const words = "3 capital letters, a dash, then 4 to 6 digits";
    const separates = (regex) =>
      assertSeparates(regex, ["ABC-1234", "XYZ-123456"], ["AB-1234", "ABC-123"]);
    const blank = await open("describe.txt", "");
    await run("inferex.describe", words);
    separates(line(blank, 0));
    const comment = await selected("describe.py", [`# ${words}`]);
    await runAction((await codeActions(comment))[0]);
    separates(fromPython(line(comment, 1)));
  },

  async "a changed setting reaches the running server"() {
    await selected("setting.txt", ids);
    await withSetting("literal", "javascript", async () => {
      await run("inferex.copy");
      assertSeparates(/^\/(.*)\/u?$/.exec(await vscode.env.clipboard.readText())[1], ids, [
        "hello",
      ]);
    });
  },

  async "saving with refactorings on save inserts nothing"() {
    const editor = await selected("save.txt", ids);
    const settings = vscode.workspace.getConfiguration("editor");
    await settings.update("codeActionsOnSave", { refactor: "explicit" }, true);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), "Z"));
    await run("workbench.action.files.save");
    await settings.update("codeActionsOnSave", undefined, true);
    assert.equal(fs.readFileSync(editor.document.fileName, "utf8"), `Z${ids.join("\n")}\n`);
  },

  async "a large file reaches the server only after a command"() {
    await withRecordedServer(async ({ received }) => {
      const large = await open("large.log", "large-1\nlarge-22\n".repeat(130_000));
      await large.edit((edit) => edit.insert(new vscode.Position(0, 0), "large-333\n"));
      select(large, [0, 0, 3, 0]);
      await hoverText(large, 0);
      await run("workbench.action.keepEditor");
      await open("small.log", "small-1\n");
      await until("the small file, unasked", () => received("small-1"));
      assert.ok(!received("large"));
      const again = select(await vscode.window.showTextDocument(large.document), [0, 0, 3, 0]);
      await run("inferex.infer");
      assertSeparates(line(again, 3), ["large-333", "large-1", "large-22"], ["hello"]);
      await until("its hover", async () => (await hoverText(again, 3)).includes("260,001 lines"));
    });
  },

  async "an edit is repeated as one undo step"() {
    const rows = ["14 25", "368 9", "5 44"];
    const turned = rows.map((row) => row.replace(/(.+) (.+)/, (_, a, b) => `${b}0 $1 $& \\n ${a}`));
    const editor = await open("repeat.txt", rows.join("\n"));
    const lines = () => editor.document.getText().split("\n");
    await editor.edit((edit) => edit.replace(editor.document.lineAt(0).range, turned[0]));
    await acceptingPicker(run("inferex.repeat"));
    assert.deepEqual(lines(), turned);
    await run("workbench.action.focusActiveEditorGroup");
    await run("undo");
    await until("the undo", () => lines().join() === [turned[0], ...rows.slice(1)].join());
  },

  async "similar values are found, corrected, copied, inserted and selected"() {
    const users = ["login user=alice ok", "test user=nobody ok", "😀 login user=bob.b ok", "idle"];
    const editor = select(await open("find.log", users.join("\r\n")), [0, 11, 0, 16]);
    const action = (await codeActions(editor)).find(({ title }) => title === "Find similar values");
    await run(action.command.command, ...action.command.arguments);
    await run("inferex.findCopyValues");
    assert.equal(await vscode.env.clipboard.readText(), "alice\nnobody\nbob.b");
    const code = select(await open("find.py", "USER = re.compile()\n"), [0, 18, 0, 18]);
    await run("inferex.findInsert");
    assert.equal(line(code, 0), String.raw`USER = re.compile(r"user=(\S+)")`);
    select(await vscode.window.showTextDocument(editor.document), [1, 12, 1, 12]);
    await run("inferex.findStrike");
    await run("inferex.findSelect");
    const { document, selections } = vscode.window.activeTextEditor;
    assert.deepEqual(
      selections.map((each) => document.getText(each)),
      ["alice", "bob.b"],
    );
  },

  async "commands work after overlapping restarts, and after a crash"() {
    const editor = await selected("restart.txt", ids);
    await withRecordedServer(async ({ received, pid }) => {
      const first = pid();
      await Promise.all([run("inferex.restart"), run("inferex.restart"), run("inferex.copy")]);
      assertSeparates(await vscode.env.clipboard.readText(), ids, ["hello"]);
      const second = pid();
      assert.notEqual(second, first);
      process.kill(second, "SIGKILL");
      await until("a new server", () => pid() !== second && !received("inferex/suggest"));
      await run("inferex.infer");
      assertSeparates(line(editor, 3), ids, ["hello"]);
    });
  },

  async "a wrong server path can be corrected"() {
    const editor = await selected("absent.txt", ids);
    await withSetting("serverPath", path.join(folder, "absent"), () =>
      Promise.resolve(run("inferex.infer")),
    );
    assert.equal(line(editor, 3), "");
    await run("inferex.infer");
    assertSeparates(line(editor, 3), ids, ["hello"]);
  },

  ...require("./typed.cjs")({ open, select, line, codeActions, runAction }),
};

/** Returns each test's failure, or null. */
exports.run = async function () {
  await extension.activate();
  const failures = {};
  for (const [name, body] of Object.entries(tests)) {
    failures[name] = await body().then(
      () => null,
      (error) => error.stack,
    );
  }
  return failures;
};
