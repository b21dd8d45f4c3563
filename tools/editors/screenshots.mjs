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

const requests = `// 2024-03-08 INFO 10.0.4.17 took 0.4ms
// 2024-03-09 ERROR 10.0.4.17 took 1840ms
// 2024-03-09 INFO 192.168.1.5 took 7ms
// 2024-04-11 WARN 10.0.12.203 took 305ms
`;

const deploys = `Deploys
api v2.12.3 shipped
freeze on Friday
search v9.8.0 shipped
api v2.13.0-rc2 shipped
api v2.13.0 shipped
mailer rolled back
mailer v0.9.3 shipped
gateway v3.1.7 shipped
certificates renewed
billing v1.3.11 shipped
search v10.0.0-rc1 shipped
search v10.0.0 shipped
index rebuilt
backups verified
api v2.14.0 shipped
billing v1.3.12 shipped
search v10.0.1 shipped
mailer v0.9.4 shipped
freeze on Thursday
api v2.15.0-rc1 shipped
gateway v3.2.0 shipped
billing rolled back
search v10.1.0 shipped
`;

const workbench = new Workbench();

/**
 * VS Code sizes hovers and pickers by the window, so this crops a tall one below the element
 * that `prepare` returns.
 */
async function shoot(name, file, prepare) {
  const viewport = { width: 900, height: 1600 };
  const user = new User(await workbench.open(file, { viewport, colorScheme: "dark" }));
  await user.runCommand("View: Close Primary Side Bar");
  const lowest = await (await prepare(user)).boundingBox();
  const clip = { x: 0, y: 0, width: viewport.width, height: lowest.y + lowest.height + 12 };
  await user.page.screenshot({ path: path.join(folder, name), clip, animations: "disabled" });
  await user.page.close();
}

try {
  await workbench.start(binary, { settings, flags: ["--disable-workspace-trust"] });
  await shoot("hover.png", workbench.write("hover/parse-log.js", requests), async (user) => {
    await user.selectLines(1, 3);
    await user.changedLine(4, () => user.runFirstCodeAction());
    await user.hoverOver(4);
    return user.hover;
  });
  await shoot("picker.png", workbench.write("picker/deploys.txt", deploys), async (user) => {
    await user.selectLines(15, 4);
    await user.runCommand("Inferex: Choose a Regex");
    await user.quickRows.filter({ hasText: "%" }).first().waitFor();
    return user.page.locator(".editor-instance .view-line", { hasText: "v10.1.0" });
  });
} finally {
  await workbench.stop();
}
