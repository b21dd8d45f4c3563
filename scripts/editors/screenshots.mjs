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

const source = `# 2024-03-09 14:02:11 INFO 10.0.4.17 took 12ms
# 2024-03-09 14:02:15 WARN 10.0.12.203 took 1840ms
# 2024-03-09 14:03:40 INFO 192.168.1.5 took 7ms
# 2024-03-09 14:05:02 ERROR 10.0.4.9 took 305ms
`;

const log = `Deploys, week 10

${Array.from({ length: 12 }, () => "").join("\n")}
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

async function shoot(name, file, height, prepare) {
  const page = await workbench.open(file, {
    viewport: { width: 860, height },
    colorScheme: "dark",
  });
  const user = new User(page);
  await user.runCommand("View: Close Primary Side Bar");
  await prepare(user);
  await page.screenshot({ path: path.join(folder, name), animations: "disabled" });
  await page.close();
}

try {
  await workbench.start(binary, { settings, flags: ["--disable-workspace-trust"] });
  await shoot("hover.png", workbench.write("hover/parse_log.py", source), 620, async (user) => {
    await user.selectLines(0, 4);
    await user.changedLine(4, () => user.runFirstCodeAction());
    await user.hoverOver(4);
  });
  await shoot("picker.png", workbench.write("picker/deploys.txt", log), 560, async (user) => {
    await user.selectLines(14, 4);
    await user.runCommand("Inferex: Choose a Regex");
    await user.quickRows.filter({ hasText: "%" }).first().waitFor();
  });
} finally {
  await workbench.stop();
}
