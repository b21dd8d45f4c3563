import * as vscode from "vscode";
import { DidChangeConfigurationNotification, type Executable } from "vscode-languageclient/node";

import { Client } from "./client";
import { serverPath, serverSettings } from "./settings";

/** The window's one server. Starts and stops queue up, so a restart is safe at any moment. */
export class Server {
  private readonly output = vscode.window.createOutputChannel("Inferex", { log: true });
  private current: Promise<Client | undefined>;

  constructor(private readonly extensionUri: vscode.Uri) {
    this.current = this.start();
  }

  async client(): Promise<Client> {
    const client = await this.current;
    if (!client?.needsStop()) {
      throw new Error(
        `the server ${this.executable().command} is not running; ` +
          `check the setting inferex.serverPath, then run "Inferex: Restart Server"`,
      );
    }
    await client.start();
    return client;
  }

  async restart(): Promise<void> {
    this.current = this.stop().then(() => this.start());
    await this.client();
  }

  async sendSettings(): Promise<void> {
    const client = await this.current;
    if (!client?.isRunning()) return;
    await client.sendNotification(DidChangeConfigurationNotification.type, {
      settings: serverSettings(),
    });
  }

  async dispose(): Promise<void> {
    await this.stop();
    this.output.dispose();
  }

  private async start(): Promise<Client | undefined> {
    const client = new Client(this.executable(), this.output);
    // The library shows and logs the cause of a failure.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }

  private async stop(): Promise<void> {
    const client = await this.current;
    // The library kills a server that does not stop in time, and then rejects.
    await client?.dispose().catch(() => undefined);
  }

  private executable(): Executable {
    const name = process.platform === "win32" ? "inferex.exe" : "inferex";
    return {
      command: serverPath() || vscode.Uri.joinPath(this.extensionUri, "bin", name).fsPath,
      args: ["lsp"],
      // A relative path must not resolve to a file of an untrusted workspace.
      options: vscode.workspace.isTrusted ? {} : { cwd: this.extensionUri.fsPath },
    };
  }
}
