// Real VS Code with the packaged extension installed: code-server on loopback, shown by Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const timeout = 60_000;

const quietSettings = {
  "chat.disableAIFeatures": true,
  "editor.scrollBeyondLastLine": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

const offlineFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

function onPath(program) {
  return execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim();
}

export class Workbench {
  // A reused profile would restore the unsaved buffers of an earlier run.
  scratch = fs.mkdtempSync(path.join(os.tmpdir(), "inferex-"));

  async start(binary, { settings = {}, flags = [] } = {}) {
    this.write("user/User/settings.json", JSON.stringify({ ...quietSettings, ...settings }));
    const profile = [
      ...["--user-data-dir", path.join(this.scratch, "user")],
      ...["--extensions-dir", path.join(this.scratch, "extensions")],
      ...["--config", this.write("config.yaml", "auth: none\nbind-addr: 127.0.0.1:0\n")],
    ];
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: this.scratch };
    const quietly = { env, encoding: "utf8", stdio: "pipe" };
    const vsix = execFileSync(
      path.join(root, "scripts/package_vscode"),
      [binary, this.scratch],
      quietly,
    );
    execFileSync("code-server", [...profile, "--install-extension", vsix.trim()], quietly);
    const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
    await this.#serve([...profile, ...offline, ...flags], env);
    this.browser = await chromium.launch({
      executablePath: onPath("chromium"),
      args: offlineFlags,
      timeout,
    });
  }

  async #serve(args, env) {
    // In a process group of its own, since extension hosts outlive the browser.
    this.server = spawn("code-server", args, {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    process.once("exit", () => this.#cleanUp());
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
    for await (const line of createInterface(this.server.stdout)) {
      this.host = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
      if (this.host) return this.server.stdout.resume();
    }
    throw new Error("code-server did not start");
  }

  #cleanUp() {
    if (this.server?.exitCode === null && !this.server.signalCode)
      process.kill(-this.server.pid, "SIGKILL");
    fs.rmSync(this.scratch, { recursive: true, force: true, maxRetries: 10 });
  }

  async stop() {
    await this.browser?.close();
    this.#cleanUp();
  }

  /** Writes a file under the scratch folder, and returns its path. */
  write(name, text, options) {
    const file = path.join(this.scratch, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, options);
    return file;
  }

  async #load(page, folder, paths) {
    const payload = Object.entries(paths).map(([key, file]) => [
      key,
      `vscode-remote://${this.host}${file}`,
    ]);
    page.setDefaultTimeout(timeout);
    await page.goto(
      `http://${this.host}/?${new URLSearchParams({ folder, payload: JSON.stringify(payload) })}`,
    );
  }

  /** Opens a window on the file's folder, showing the file. */
  async open(file, pageOptions) {
    const page = await this.browser.newPage(pageOptions);
    await this.#load(page, path.dirname(file), { openFile: file });
    await page.locator(".editor-instance .view-line").first().waitFor();
    return page;
  }

  /** Calls the module's `run()` in the extension host, and returns what it returned. */
  async runInExtensionHost(module) {
    const extensions = path.join(this.scratch, "extensions");
    const installed = fs.readdirSync(extensions).find((name) => name.startsWith("inferex."));
    const result = path.join(this.scratch, "result.json");
    const entry = this.write(
      "host/entry.cjs",
      `exports.run = () => require(${JSON.stringify(module)}).run()
         .then((value) => ({ value }), (error) => ({ failure: error.stack }))
         .then((outcome) => require("fs").writeFileSync(${JSON.stringify(result)}, JSON.stringify(outcome)));`,
    );
    const page = await this.browser.newPage();
    await page.exposeFunction("codeAutomationLog", () => {});
    await page.exposeFunction("codeAutomationExit", () => page.emit("finished"));
    const finished = once(page, "finished", { signal: AbortSignal.timeout(10 * timeout) });
    await this.#load(page, path.dirname(entry), {
      extensionDevelopmentPath: path.join(extensions, installed),
      extensionTestsPath: entry,
    });
    await finished;
    await page.close();
    const { value, failure } = JSON.parse(fs.readFileSync(result, "utf8"));
    if (failure) throw new Error(failure);
    return value;
  }
}
