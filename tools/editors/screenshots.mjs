import fs from "node:fs";
import path from "node:path";

import { User } from "../../tests/editors/vscode/user.mjs";
import { Workbench } from "../../tests/editors/vscode/workbench.mjs";

const [binary, folder] = process.argv.slice(2);

const settings = {
  "breadcrumbs.enabled": false,
  "editor.fontFamily": "DejaVu Sans Mono",
  "editor.hover.above": false,
  "editor.lightbulb.enabled": "off",
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.renderWhitespace": "none",
  "window.commandCenter": false,
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.layoutControl.enabled": false,
  "workbench.statusBar.visible": false,
};

const files = {
  "orders.py": `import re

# 2024-03-09 ORD-20417 10.0.4.17 paid in 182ms
# 2024-03-09 ORD-20418 192.168.1.5 paid in 7ms
# 2024-04-11 ORD-31090 10.0.12.203 paid in 1305ms
`,
  "deploys.txt": `${"\n".repeat(13)}api v2.14.0 shipped
billing v1.3.12 shipped
search v10.0.1 shipped
mailer v0.9.4 shipped
freeze on Thursday
api v2.15.0-rc1 shipped
gateway v3.2.0 shipped
`,
  "logins.txt": `09:41:07 login user=alice from 10.0.0.7
09:41:09 job 17 finished in 230 ms
09:42:30 login failed user=bob.b from 10.0.4.21
09:43:02 logout user=carol
09:43:40 job 18 finished in 1204 ms
`,
  "dates.txt": `${"\n".repeat(15)}Ada King,03/14/2024,paid
Omar Haddad,11/02/2023,open
Mei Chen,07/30/2024,paid
`,
  "server.txt": "\n".repeat(17) + fs.readFileSync("docs/samples/server.log", "utf8"),
  "hosts.js": String.raw`const host = /^(\w+\.?)+.example\.com$/;
// www.example.com
// eu-west.example.com
`,
};

const width = 860;
const workbench = new Workbench();

/** VS Code sizes hovers and pickers by the window, so this crops a tall one below the elements. */
async function capture({ page }, ...elements) {
  const boxes = await Promise.all(elements.map((element) => element.boundingBox()));
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + 12;
  return page.screenshot({ clip: { x: 0, y: 0, width, height }, animations: "disabled" });
}

/** The steps one below another, each under its caption. */
async function strip(steps) {
  const page = await workbench.browser.newPage({ viewport: { width, height: 1 } });
  const html = Object.entries(steps).map(
    ([caption, image]) =>
      `<div style="padding: 8px 14px">${caption}</div>
       <img style="display: block" src="data:image/png;base64,${image.toString("base64")}">`,
  );
  const style = "margin: 0; background: #0e639c; color: white; font: bold 15px DejaVu Sans";
  await page.setContent(`<body style="${style}">${html.join("")}</body>`);
  return page.screenshot({ fullPage: true });
}

const line = ({ page }, hasText) => page.locator(".editor-instance .view-line", { hasText }).last();

async function picker(user, command, row) {
  await user.runCommand(`Inferex: ${command}`);
  await user.quickRows.filter({ hasText: row }).first().waitFor();
  return user.page.locator(".quick-input-widget");
}

const scenes = {
  async overview(user) {
    await user.openFile("orders.py");
    await user.selectLines(2, 3);
    const before = await capture(user, await user.openCodeActions());
    await user.changedLine(5, () => user.press("Enter"));
    await user.hoverOver(5);
    return strip({
      "1. Select a few lines and press Ctrl+.": before,
      "2. The regex appears. Its hover explains it and offers others.": await capture(user, user.hover),
    });
  },

  async picker(user) {
    await user.openFile("deploys.txt");
    await user.selectLines(13, 4);
    await picker(user, "Choose a Regex", "%");
    return capture(user, line(user, "gateway"));
  },

  async find(user) {
    await user.openFile("logins.txt");
    await user.press("Control+Home", ...Array(21).fill("ArrowRight"));
    await user.runCommand("Inferex: Find Similar Values");
    await user.page.locator('.view-overlays [class*="TextEditorDecorationType"]').nth(3).waitFor();
    return capture(user, line(user, "1204"), await user.openCodeActions());
  },

  async repeat(user) {
    await user.openFile("dates.txt");
    await user.selectLines(15, 1);
    await user.changedLine(15, () => user.page.keyboard.insertText("Ada King,2024-03-14,paid"));
    await picker(user, "Repeat This Edit", "Apply");
    return capture(user, line(user, "Mei"));
  },

  async formats(user) {
    await user.openFile("server.txt");
    const list = await picker(user, "List Formats and Odd Lines", "Segmentation");
    return capture(user, list, line(user, /\d/));
  },

  async explain(user) {
    await user.openFile("hosts.js");
    await user.hoverOver(0, 16);
    return capture(user, user.hover);
  },
};

try {
  const [first] = Object.entries(files).map(([name, text]) => workbench.write(`demo/${name}`, text));
  await workbench.start(binary, { settings, flags: ["--disable-workspace-trust"] });
  const viewport = { width, height: 1600 };
  const user = new User(await workbench.open(first, { viewport, colorScheme: "dark" }));
  await user.runCommand("View: Close Primary Side Bar");
  for (const [name, shoot] of Object.entries(scenes)) {
    fs.writeFileSync(path.join(folder, `${name}.png`), await shoot(user));
    await user.press("Escape");
    await user.runCommand("View: Revert and Close Editor");
  }
} finally {
  await workbench.stop();
}
