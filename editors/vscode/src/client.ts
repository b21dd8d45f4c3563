// The language client. It sends a document to the server only when that document is first needed:
// the library's `delayOpenNotifications` would still send every open file with the next request.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { notify, reportingFailure } from "./messages";
import { applyCommand, chooseCommand, markCommand, refineCommand, type Source } from "./protocol";
import { asRange, moveCursor } from "./selection";
import { serverSettings, syncLimit } from "./settings";

const documentSelector = ["file", "untitled", "vscode-notebook-cell"].map((scheme) => ({ scheme }));

export class Client extends lsp.LanguageClient {
  private readonly synced = new Set<vscode.TextDocument>();
  private readonly wanted = new WeakSet<vscode.TextDocument>();

  constructor(executable: lsp.Executable, outputChannel: vscode.LogOutputChannel) {
    super("inferex", "Inferex", executable, {
      documentSelector,
      outputChannel,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      markdown: { isTrusted: { enabledCommands: [applyCommand, chooseCommand, refineCommand] } },
      initializationOptions: () => ({
        ...serverSettings(),
        client: {
          commandLinks: true,
          chooseCommand,
          refineCommand,
          findCommand: "inferex.find",
          formatsCommand: "inferex.formats",
          repeatCommand: "inferex.repeat",
          testCommand: "inferex.test",
          convertCommand: "inferex.convert",
        },
      }),
    });
    Object.assign(this.middleware, this.lazySync(), this.userActions());
    this.onNotification(lsp.ShowMessageNotification.type, ({ message, type }) => {
      notify(message, type);
    });
    // After a crash the library starts a new server, which knows no document.
    this.onDidChangeState(() => {
      this.synced.clear();
    });
  }

  /** Names the ranges to the server, which gets the document's text if it lacks it. */
  async source(document: vscode.TextDocument, ranges: readonly vscode.Range[]): Promise<Source> {
    const source = {
      uri: this.code2ProtocolConverter.asUri(document.uri),
      ranges: this.asRanges(ranges),
    };
    if (vscode.languages.match(documentSelector, document) === 0) {
      return { ...source, text: document.getText(), languageId: document.languageId };
    }
    await this.sync(document);
    return source;
  }

  /** Sending it would hold up the first answer. */
  isSlowToSync(document: vscode.TextDocument): boolean {
    return !this.synced.has(document) && isLarge(document);
  }

  /** With the next hover or move of the cursor, however large it is. */
  syncLater(document: vscode.TextDocument): void {
    this.wanted.add(document);
  }

  private asRanges(ranges: readonly vscode.Range[]): lsp.Range[] {
    return ranges
      .toSorted((a, b) => a.start.compareTo(b.start))
      .map((range) => this.code2ProtocolConverter.asRange(range));
  }

  private async sync(document: vscode.TextDocument): Promise<void> {
    if (this.synced.has(document)) return;
    this.synced.add(document);
    const params = this.code2ProtocolConverter.asOpenTextDocumentParams(document);
    await this.sendNotification(lsp.DidOpenTextDocumentNotification.type, params);
  }

  private lazySync(): lsp.Middleware {
    return {
      didOpen: () => Promise.resolve(),
      didChange: async (event, next) => {
        if (this.synced.has(event.document)) await next(event);
      },
      didClose: async (document, next) => {
        if (this.synced.delete(document)) await next(document);
      },
      provideHover: async (document, position, token, next) => {
        if (this.wanted.has(document)) await this.sync(document);
        return this.synced.has(document) ? next(document, position, token) : null;
      },
      provideCodeActions: async (document, range, context, token, next) => {
        const asked = context.triggerKind === vscode.CodeActionTriggerKind.Invoke;
        if (asked || this.wanted.has(document) || !isLarge(document)) await this.sync(document);
        return this.synced.has(document) ? next(document, range, context, token) : [];
      },
    };
  }

  private userActions(): lsp.Middleware {
    return {
      executeCommand: (command, args, next) =>
        reportingFailure(async () => {
          // The hover's other links are for the text before this edit.
          if (command === applyCommand)
            await vscode.commands.executeCommand("editor.action.hideHover");
          if (command === markCommand) await offerToClearMarks();
          await next(command, args);
        }),
      window: {
        // The library would open the document anew, which pulls a notebook's cell out of it.
        showDocument: ({ uri, selection }) => {
          const editor = vscode.window.activeTextEditor;
          const success = editor?.document.uri.toString() === uri;
          if (success && selection) moveCursor(editor, asRange(selection).end);
          return Promise.resolve({ success });
        },
      },
      sendRequest: (type, params, token, next) => {
        const method = typeof type === "string" ? type : type.method;
        if (method !== lsp.CodeActionRequest.method) return next(type, params, token);
        return next(
          type,
          this.withAllSelections(params as lsp.CodeActionParams) as typeof params,
          token,
        );
      },
    };
  }

  /** VS Code asks for code actions on the primary selection alone. */
  private withAllSelections(params: lsp.CodeActionParams): lsp.CodeActionParams & Partial<Source> {
    const editor = vscode.window.activeTextEditor;
    const isPrimary =
      editor?.document.uri.toString() === params.textDocument.uri &&
      editor.selection.isEqual(this.protocol2CodeConverter.asRange(params.range));
    return isPrimary ? { ...params, ranges: this.asRanges(editor.selections) } : params;
  }
}

/** Until then the palette leaves that command out. */
export async function offerToClearMarks(): Promise<void> {
  await vscode.commands.executeCommand("setContext", "inferex.hasMarked", true);
}

function isLarge(document: vscode.TextDocument): boolean {
  return document.offsetAt(new vscode.Position(document.lineCount, 0)) > syncLimit();
}
