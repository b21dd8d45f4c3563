import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";

import type { Client } from "./client";
import { excerpt, extentOf } from "./excerpt";
import * as protocol from "./protocol";
import type { RecentSelections } from "./recent";

const mostExcerptLines = 10_000;
const excerptMargin = 100;

/** What the user had selected when they ran a command, and the requests about it. */
export class Selection {
  private readonly version: number;

  constructor(
    readonly editor: vscode.TextEditor,
    private readonly ranges: readonly vscode.Range[],
    private readonly connect: () => Promise<Client>,
    readonly recent: RecentSelections,
  ) {
    this.version = editor.document.version;
  }

  get isEmpty(): boolean {
    return this.ranges.every((range) => range.isEmpty);
  }

  /** Throws the server's reason if there is no candidate, or no place for one. */
  async suggest(
    options: protocol.SuggestOptions,
  ): Promise<protocol.Suggestions & { best: protocol.Suggestion }> {
    const suggestions = (await this.suggestFromExcerpt(options)) ?? (await this.ask(options));
    const best = suggestions.candidates[0];
    if (!best) throw new Error(suggestions.notes.join(" · "));
    if (suggestions.refusal) throw new Error(suggestions.refusal);
    return { ...suggestions, best };
  }

  private async ask(options: protocol.SuggestOptions): Promise<protocol.Suggestions> {
    const [client, source] = await this.source();
    return client.sendRequest(protocol.suggestRequest, { ...source, ...options });
  }

  /** For the first command in a large file, which is sent once the answer has been shown. */
  private async suggestFromExcerpt(
    options: protocol.SuggestOptions,
  ): Promise<protocol.Suggestions | undefined> {
    const { document } = this.editor;
    const client = await this.connect();
    const { start, end } = extentOf(this.ranges);
    if (!client.isSlowToSync(document) || end.line - start.line > mostExcerptLines)
      return undefined;
    this.requireUnchanged();
    const suggestions = await client.sendRequest<protocol.Suggestions | null>(
      protocol.suggestRequest.method,
      { ...excerpt(document, this.ranges, excerptMargin), ...options, onlyIfEnough: true },
    );
    client.syncLater(document);
    return suggestions ?? undefined;
  }

  async refine(answer?: protocol.Answer): Promise<protocol.Refinement> {
    const [client, source] = await this.source();
    return client.sendRequest(protocol.refineRequest, { ...source, ...(answer && { answer }) });
  }

  /** That range of the same editor, in its text as it is now. */
  movedTo(range: lsp.Range): Selection {
    return new Selection(this.editor, [asRange(range)], this.connect, this.recent);
  }

  async markNegative(): Promise<protocol.Marked> {
    const [client, source] = await this.source();
    return client.sendRequest(protocol.markNegativesRequest, source);
  }

  async clearNegatives(): Promise<protocol.Marked> {
    const [client, { uri }] = await this.source();
    return client.sendRequest(protocol.clearNegativesRequest, { uri });
  }

  /** Leaves the cursor after the regex: samples that stayed selected would go with the next key. */
  async insert(edit: lsp.TextEdit): Promise<void> {
    const { document } = this.editor;
    const start = document.offsetAt(asRange(edit.range).start);
    await this.apply(edit);
    const lineBreak = document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n";
    const end = document.positionAt(start + edit.newText.replace(/\r?\n/g, lineBreak).length);
    moveCursor(this.editor, end);
  }

  async apply(...edits: lsp.TextEdit[]): Promise<void> {
    this.requireUnchanged();
    // Not a workspace edit, which takes twice as long. A read-only editor ignores this one.
    const { document } = this.editor;
    const changes = edits.some(
      ({ range, newText }) => document.getText(asRange(range)) !== newText,
    );
    const applied = await this.editor.edit((builder) => {
      for (const { range, newText } of edits) builder.replace(asRange(range), newText);
    });
    if (!applied || (changes && document.version === this.version)) {
      throw new Error("the document is read-only or has just changed, so nothing was inserted");
    }
  }

  async source(): Promise<[Client, protocol.Source]> {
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

export function moveCursor(editor: vscode.TextEditor, position: vscode.Position): void {
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection);
}

export function asRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}
