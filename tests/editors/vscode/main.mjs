import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { assertSeparates, until } from "./support.cjs";
import { User } from "./user.mjs";
import { root, Workbench } from "./workbench.mjs";

const binary = process.env.INFEREX;
const workbench = new Workbench();
before(() => workbench.start(binary));
after(() => workbench.stop());

test("the extension has the server's version", () => {
  const { version } = JSON.parse(fs.readFileSync(path.join(root, "editors/vscode/package.json")));
  assert.ok(execFileSync(binary, ["--version"], { encoding: "utf8" }).includes(version));
});

test("in the extension host", async (t) => {
  const failures = await workbench.runInExtensionHost(path.join(import.meta.dirname, "host.cjs"));
  for (const [name, failure] of Object.entries(failures)) {
    await t.test(name, () => assert.ok(!failure, failure));
  }
});

test("by keyboard and mouse, in an untrusted workspace", async (t) => {
  const ids = ["AB-1234", "XY-56789", "QRS-204"];
  const markup = "$(add) [run](command:inferex.restart) **bold**";
  const [trap, sprung] = ["trap", "sprung"].map((name) => path.join(workbench.scratch, name));
  workbench.write("trap", `#!/bin/sh\ntouch ${sprung}\nexec ${binary} "$@"\n`, {
    mode: 0o755,
  });
  workbench.write("ui/.vscode/settings.json", JSON.stringify({ "inferex.serverPath": trap }));
  const page = await workbench.open(
    workbench.write(
      "ui/ids.txt",
      [markup, "", ...ids, "ZZ-9876", "$(add)", "$(check)", ""].join("\n"),
    ),
  );
  const user = new User(page);
  const undo = (index) => user.changedLine(index, () => user.press("Control+z"));

  await t.test("Ctrl+. inserts a regex, and a hover link swaps it", async () => {
    await user.selectLines(2, 3);
    assertSeparates(await user.changedLine(5, () => user.runFirstCodeAction()), ids, ["hello"]);
    await user.hoverOver(5);
    assertSeparates(
      await user.changedLine(5, () => user.hover.getByText("Use this").first().click()),
      ids,
      [],
    );
    await user.hover.waitFor({ state: "detached" });
    assert.equal((await user.lines())[6], "ZZ-9876");
    await undo(5);
    await undo(5);
  });

  await t.test("the hover's link to refine asks, and an answer updates the regex", async () => {
    await user.selectLines(2, 3);
    const before = await user.changedLine(5, () => user.runFirstCodeAction());
    await user.hoverOver(5);
    await user.hover.getByText("Refine…").click();
    const prompt = await page.locator(".quick-input-title", { hasText: "match?" }).textContent();
    const text = /^Should "(.*)" match\?$/.exec(prompt)?.[1] ?? "";
    const matched = new RegExp(before).test(text);
    const answer = user.quickRows.filter({ hasText: matched ? "No" : "Yes" });
    const after = await user.changedLine(5, () => answer.click());
    assertSeparates(after, matched ? ids : [...ids, text], matched ? [text] : []);
    await page
      .locator(".quick-input-title", {
        hasText: "match?",
        hasNotText: prompt,
      })
      .waitFor();
    await user.press("Escape");
    await undo(5);
    await undo(5);
  });

  await t.test("the picker highlights each candidate's matches, until it closes", async () => {
    const highlights = page.locator(
      '.editor-instance .view-overlays [class*="TextEditorDecorationType"]',
    );
    await user.selectLines(2, 3);
    await user.runCommand("Inferex: Choose a Regex");
    await user.quickRows.filter({ hasText: "%" }).nth(1).waitFor();
    for (const index of [0, 1]) {
      const count = Number(/matches (\d+)/.exec(await user.quickRows.nth(index).textContent())[1]);
      await until(`${count} highlights`, async () => (await highlights.count()) === count);
      await user.press(index === 0 ? "ArrowDown" : "Escape");
    }
    await until("no highlights", async () => (await highlights.count()) === 0);
  });

  await t.test("markup in samples stays text", async () => {
    await user.selectLines(0, 1);
    await user.runCommand("Inferex: Mark Selection as Must Not Match");
    await user.runCommand("Inferex: Infer Regex from Selection");
    const message = page.locator(".notification-list-item-message", { hasText: "add)" }).first();
    assert.match(await message.textContent(), /\$\u2060?\(add\) \[run\].\(command:/u);
    assert.equal(await message.locator("a").count(), 0);
    await user.runCommand("Inferex: Clear Must Not Match Lines");
    await user.selectLines(6, 2);
    await user.runCommand("Inferex: Choose a Regex");
    await user.quickRows
      .filter({ hasText: /%.*\$\u2060\(\w+\)/u })
      .first()
      .waitFor();
    await user.press("Escape");
  });

  await t.test("describe asks in an input box", async () => {
    await user.selectLines(1, 1);
    await user.runCommand("Inferex: Describe a Regex in English");
    await page.getByPlaceholder("capital letters").fill("2 capital letters, a dash, then 4 digits");
    assertSeparates(await user.changedLine(1, () => user.press("Enter")), ["AB-1234"], ["QRS-204"]);
  });

  await t.test("the context menu searches the file", async () => {
    await user.selectLines(2, 1);
    await user.press("Shift+F10");
    await page.getByRole("menuitem", { name: "Inferex" }).hover();
    await page.getByRole("menuitem", { name: "Search File with Regex" }).hover();
    await user.press("Enter");
    const find = page.locator(".find-widget.visible .find-part textarea");
    const pattern = await until(
      "a pattern",
      async () => (await find.inputValue()).match(/^\^.*/)?.[0],
    );
    assertSeparates(pattern, ["AB-1234"], ["hello"]);
    await page.locator(".find-widget .matchesCount", { hasText: /of [1-4]/ }).waitFor();
  });

  await t.test("the formats are listed, with their odd lines and a table", async () => {
    const choose = async (label) => {
      await user.selectLines(2, 1);
      await user.runCommand("Inferex: List Formats and Odd Lines");
      await user.quickRows.filter({ hasText: /4 lines.*AB-1234/ }).waitFor();
      await user.quickRows.filter({ hasText: label }).click();
    };
    await choose("Go through the odd lines");
    await page.locator(".peekview-widget .ref-tree", { hasText: "bold" }).waitFor();
    await user.press("Escape");
    await choose("Show as a table");
    await page.locator(".view-line", { hasText: /count\s+share\s+regex/ }).waitFor();
    await user.runCommand("View: Revert and Close Editor");
  });

  await t.test("the workspace chooses the executable only once it is trusted", async () => {
    assert.ok(!fs.existsSync(sprung));
    await user.runCommand("Workspaces: Manage Workspace Trust");
    await page
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await until("the workspace's executable to run", () => fs.existsSync(sprung));
  });
});

test("a repeated edit is drawn first, and means the same in Find and Replace", async () => {
  const rows = ["14 25", "368 9", "5 44"];
  const turned = rows.map((row) => row.replace(/(.+) (.+)/, (_, a, b) => `${b}0 $1 $& \\n ${a}`));
  const page = await workbench.open(workbench.write("repeat/rows.txt", rows.join("\n")));
  const user = new User(page);
  await user.selectLines(0, 1);
  await user.changedLine(0, () => page.keyboard.insertText(turned[0]));
  await user.runCommand("Inferex: Repeat This Edit");
  await user.quickRows.filter({ hasText: turned[2] }).waitFor();
  await page.locator('.view-line [class*="TextEditorDecorationType"]:visible').first().waitFor();
  await user.quickRows.filter({ hasText: "Open in Find and Replace" }).click();
  await page.locator(".find-widget .matchesCount", { hasText: "of" }).waitFor();
  await user.changedLine(2, () => page.locator(".find-widget .codicon-find-replace-all").click());
  assert.deepEqual((await user.lines()).slice(1), turned.slice(1));
  await page.close();
});

test("a header is left out or covered, and names fields that can be edited", async () => {
  const rows = ["id,peer,state", "1,192.0.2.7,denied", "22,198.51.100.4,blocked"];
  const page = await workbench.open(workbench.write("fields/rows.txt", `${rows.join("\n")}\nend`));
  const user = new User(page);
  const changed = (step) => user.changedLine(rows.length, step);
  const choose = (label) => user.quickRows.filter({ hasText: label }).first().click();

  await user.selectLines(0, rows.length);
  assertSeparates(await changed(() => user.runFirstCodeAction()), rows.slice(1), [rows[0]]);
  await page.locator(".notification-list-item-message", { hasText: "the header" }).waitFor();
  await user.hoverOver(rows.length);
  await user.press("Escape", "Control+.");
  const cover = page.locator(".action-widget .monaco-list-row", {
    hasText: "Cover every line",
  });
  await cover.waitFor();
  await until("the action to have the focus", async () => {
    if (await cover.and(page.locator(".focused")).isVisible()) return true;
    await user.press("ArrowDown");
  });
  assertSeparates(await changed(() => user.press("Enter")), rows, ["hello"]);
  await changed(() => user.press("Control+z"));
  await changed(() => user.press("Control+z"));

  await user.selectLines(0, rows.length);
  const edited = await changed(async () => {
    await user.runCommand("Inferex: Edit Fields");
    await choose(/peer.*192\.0\.2\.7/);
    await choose("Rename");
    await page.getByText("The group's name").first().waitFor();
    await user.quickInput.fill("client");
    await user.press("Enter");
    await choose(/state.*denied/);
    await choose("Pin");
    await choose("Use this regex");
  });
  assertSeparates(edited, rows.slice(1), ["3,192.0.2.7,allowed"]);
  const groups = { ...new RegExp(edited).exec(rows[1]).groups };
  assert.deepEqual(groups, { id: "1", client: "192.0.2.7", state: "denied" });
  await page.close();
});

test("a line repairs the regex beside it", async () => {
  const page = await workbench.open(workbench.write("repair/lines.txt", "^[a-z]+$\na-b\n"));
  const user = new User(page);
  await user.selectLines(1, 1);
  await user.runCommand("Inferex: Repair Regex: Also Match These Lines");
  const wider = user.quickRows.filter({ hasText: /a-z-.*now accepts/ }).first();
  assert.equal(await user.changedLine(0, () => wider.click()), "^[a-z-]+$");
  await page.close();
});
