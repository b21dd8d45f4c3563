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
  "orders.js": `// 2024-03-09 ORD-20417 paid in 182ms
// 2024-03-09 ORD-20418 paid in 7ms
// 2024-04-11 ORD-31090 paid in 1305ms
`,
  "deploys.txt": `${"\n".repeat(15)}api v2.14.0 shipped
billing v1.3.12 shipped
search v10.0.1 shipped
mailer v0.9.4 shipped
freeze on Thursday
api v2.15.0-rc1 shipped
gateway v3.2.0 shipped
`,
  "logins.txt": `${"\n".repeat(13)}09:41:07 login user=alice from 10.0.0.7
09:41:09 job 17 finished in 230 ms
09:42:30 login failed user=bob.b from 10.0.4.21
09:43:02 logout user=carol
09:43:40 job 18 finished in 1204 ms
`,
  "dates.txt": `${"\n".repeat(11)}Ada King,03/14/2024,paid
Omar Haddad,11/02/2023,open
Mei Chen,07/30/2024,paid
`,
  "server.txt": "\n".repeat(12) + fs.readFileSync("docs/samples/server.log", "utf8"),
  "hosts.js": String.raw`const host = /^(www|api)\d*.example\.com$/;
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

const highlights = ({ page }) => page.locator('.view-overlays [class*="TextEditorDecorationType"]');

async function picker(user, command, row) {
  await user.runCommand(`Inferex: ${command}`);
  await user.quickRows.filter({ hasText: row }).first().waitFor();
}

const scenes = {
  async overview(user) {
    await user.openFile("orders.js");
    await user.selectLines(0, 3);
    const before = await capture(user, line(user, "1305ms"));
    await user.changedLine(3, () => user.runFirstCodeAction());
    await user.hoverOver(3);
    return strip({
      "1. Select a few lines. Press Ctrl+. and Enter.": before,
      "2. The regex appears. Its hover explains it and offers others.": await capture(
        user,
        user.hover,
      ),
    });
  },

  async picker(user) {
    await user.openFile("deploys.txt");
    await user.selectLines(15, 4);
    await picker(user, "Choose a Regex", "%");
    return capture(user, line(user, "gateway"));
  },

  async find(user) {
    await user.openFile("logins.txt");
    await user.press(
      "Control+Home",
      ...Array(13).fill("ArrowDown"),
      ...Array(21).fill("ArrowRight"),
    );
    await user.runCommand("Inferex: Find Similar Values");
    await highlights(user).nth(3).waitFor();
    await picker(user, "Find: Use the Values", "Stop finding");
    return capture(user, line(user, "1204"));
  },

  async repeat(user) {
    await user.openFile("dates.txt");
    await user.selectLines(11, 1);
    await user.changedLine(11, () => user.page.keyboard.insertText("Ada King,2024-03-14,paid"));
    await picker(user, "Repeat This Edit", "Apply");
    return capture(user, line(user, "Mei"));
  },

  async formats(user) {
    await user.openFile("server.txt");
    await picker(user, "List Formats and Odd Lines", "Segmentation");
    await user.press("ArrowDown", "ArrowDown", "ArrowDown");
    await highlights(user).nth(2).waitFor();
    return capture(user, line(user, "carla"));
  },

  async explain(user) {
    await user.openFile("hosts.js");
    await user.hoverOver(0, 16);
    return capture(user, user.hover);
  },
};

try {
  const [first] = Object.entries(files).map(([name, text]) =>
    workbench.write(`demo/${name}`, text),
  );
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
