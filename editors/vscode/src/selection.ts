import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

import type { Client } from "./client";
import * as protocol from "./protocol";

/** What the user had selected when they ran a command, and the requests about it. */
export class Selection {
  private readonly version: number;

  constructor(
    readonly editor: vscode.TextEditor,
    private readonly ranges: readonly vscode.Range[],
    private readonly connect: () => Promise<Client>,
  ) {
    this.version = editor.document.version;
  }

  get isEmpty(): boolean {
    return this.ranges.every((range) => range.isEmpty);
  }

  /** Throws the server's reason if there is no candidate. */
  async suggest(
    options: protocol.SuggestOptions,
  ): Promise<protocol.Suggestions & { best: protocol.Suggestion }> {
    const [client, source] = await this.source();
    const suggestions = await client.sendRequest(protocol.suggestRequest, {
      ...source,
      ...options,
    });
    const best = suggestions.candidates[0];
    if (!best) throw new Error(suggestions.notes.join(" · "));
    return { ...suggestions, best };
  }

  async markNegative(): Promise<protocol.Marked> {
    const [client, source] = await this.source();
    return client.sendRequest(protocol.markNegativesRequest, source);
  }

  async clearNegatives(): Promise<protocol.Marked> {
    const [client, { uri }] = await this.source();
    return client.sendRequest(protocol.clearNegativesRequest, { uri });
  }

  async apply({ range, newText }: lsp.TextEdit): Promise<void> {
    this.requireUnchanged();
    const edit = new vscode.WorkspaceEdit();
    edit.replace(this.editor.document.uri, asRange(range), newText);
    if (!(await vscode.workspace.applyEdit(edit))) {
      throw new Error("the document is read-only or has just changed, so nothing was inserted");
    }
  }

  private async source(): Promise<[Client, protocol.Source]> {
    const client = await this.connect();
    this.requireUnchanged();
    return [client, await client.source(this.editor.document, this.ranges)];
  }

  private requireUnchanged(): void {
    const { document } = this.editor;
    if (document.isClosed || document.version !== this.version) {
      throw new Error("the document changed meanwhile, so nothing was inserted");
    }
  }
}

export function asRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
