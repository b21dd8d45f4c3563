// Finding by example. This holds the marks between requests, and lights up the values.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import type { Client } from "./client";
import { asPlainText, notify, reportingFailure, showStatus } from "./messages";
import { linesInView } from "./picker";
import type { Source } from "./protocol";
import type { RecentSelections } from "./recent";
import { asRange, Selection } from "./selection";

interface Marks {
  marks: lsp.Range[];
  unmarks: lsp.Range[];
}

interface Options extends Partial<Marks> {
  action: "add" | "strike" | "search" | "copy" | "values" | "insert";
  into?: Source;
  dialect?: string;
}

/** Which members it has depends on the action. */
interface Found extends Marks {
  /** The line, start and end of each, in a row. */
  values: number[];
  regex: string;
  literal: string;
  label: string;
  summary: string;
  notes: string[];
  text: string;
  edit: lsp.TextEdit;
}

const findRequest = new lsp.RequestType<Source & Options, Found, void>("inferex/find");

/** What the status bar's menu offers, by the command's name after "inferex.find". */
const uses = {
  Select: "Put a cursor on each value",
  CopyValues: "Copy the values",
  Search: "Search with the regex",
  CopyRegex: "Copy the regex",
  Insert: "Insert the regex at the cursor",
  Add: "Add the selected value",
  Strike: "Strike out the value at the cursor",
  Stop: "Stop finding",
};

export class Finder implements vscode.Disposable {
  private current: (Found & { document: vscode.TextDocument }) | undefined;
  private readonly status = vscode.window.createStatusBarItem(vscode.StatusBarAlignment.Left);
  private readonly valueStyle = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
  });
  private readonly markStyle = vscode.window.createTextEditorDecorationType({
    border: "1px solid",
    borderColor: new vscode.ThemeColor("focusBorder"),
  });
  private readonly unmarkStyle = vscode.window.createTextEditorDecorationType({
    textDecoration: "line-through",
  });
  private readonly parts: { dispose: () => unknown }[];

  constructor(
    private readonly connect: () => Promise<Client>,
    private readonly recent: RecentSelections,
  ) {
    this.status.command = "inferex.findMenu";
    this.status.tooltip = "Inferex: use these values, or correct them";
    const commands: Record<keyof typeof uses | "" | "Menu", () => unknown> = {
      "": () => this.mark("add", undefined),
      Add: () => this.mark("add", this.current),
      Strike: () => this.mark("strike", this.active()),
      Select: () => this.select(),
      CopyValues: () => this.copyValues(),
      Search: () => this.search(),
      CopyRegex: () => this.copyRegex(),
      Insert: () => this.insert(),
      Menu: () => this.menu(),
      Stop: () => this.show(undefined),
    };
    const stopFor = (document: vscode.TextDocument): void => {
      if (document === this.current?.document) void this.show(undefined);
    };
    this.parts = [
      this.status,
      this.valueStyle,
      this.markStyle,
      this.unmarkStyle,
      ...Object.entries(commands).map(([name, run]) =>
        vscode.commands.registerCommand(`inferex.find${name}`, () => reportingFailure(run)),
      ),
      vscode.languages.registerCodeActionsProvider("*", {
        provideCodeActions: (document, range) => this.codeActions(document, range),
      }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) stopFor(document);
      }),
      vscode.workspace.onDidCloseTextDocument(stopFor),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        if (this.current) this.paint(textEditor);
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        if (this.current) this.paintAll();
      }),
    ];
  }

  dispose(): void {
    vscode.Disposable.from(...this.parts).dispose();
  }

  private async mark(action: "add" | "strike", earlier: Finder["current"]): Promise<void> {
    const { document, selections } = activeEditor();
    const { version } = document;
    if (earlier?.document !== document && action === "strike")
      throw new Error("the values are in another document");
    const { marks = [], unmarks = [] } = earlier?.document === document ? earlier : {};
    const found = await this.request(document, selections, { action, marks, unmarks });
    if (document.version === version) await this.show({ ...found, document });
  }

  private async select(): Promise<void> {
    const { document, values } = this.active();
    const editor = await vscode.window.showTextDocument(document);
    const ranges = rangesOf(values, 0, document.lineCount);
    editor.selections = ranges.map(({ start, end }) => new vscode.Selection(start, end));
    await this.show(undefined);
    const limit = vscode.workspace.getConfiguration("editor").get("multiCursorLimit", Infinity);
    if (ranges.length > limit)
      notify(`only the first ${String(limit)} values have a cursor: see editor.multiCursorLimit`);
  }

  private async copyValues(): Promise<void> {
    const { text, summary } = await this.use({ action: "values" });
    await vscode.env.clipboard.writeText(text);
    showStatus(`Copied ${summary}`);
  }

  private async copyRegex(): Promise<void> {
    const { literal, label } = await this.use({ action: "copy" });
    await vscode.env.clipboard.writeText(literal);
    showStatus(`Copied ${label}`);
  }

  private async search(): Promise<void> {
    const { regex } = await this.use({ action: "search", dialect: "javascript" });
    await vscode.window.showTextDocument(this.active().document);
    await this.show(undefined);
    await searchFor(regex);
  }

  private async insert(): Promise<void> {
    const editor = activeEditor();
    const target = new Selection(editor, [editor.selection], this.connect, this.recent);
    const into = await (await this.connect()).source(editor.document, [editor.selection]);
    await target.insert((await this.use({ action: "insert", into })).edit);
  }

  private async menu(): Promise<void> {
    const { label, summary } = this.active();
    const items = Object.entries(uses).map(([name, title]) => ({ name, label: title }));
    const title = asPlainText(`${label} · ${summary}`);
    const chosen = await vscode.window.showQuickPick(items, { title });
    if (chosen) await vscode.commands.executeCommand(`inferex.find${chosen.name}`);
  }

  private codeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    if (document !== this.current?.document) return [];
    const near = rangesOf(this.current.values, range.start.line, range.end.line);
    const isLit = near.some((value) => value.contains(range));
    const offered = [
      ["Menu", `Use the ${this.current.summary}…`],
      ...(isLit && range.isEmpty ? [] : [["Add", uses.Add]]),
      ...(isLit ? [["Strike", uses.Strike]] : []),
    ] as [string, string][];
    return offered.map(([name, title]) => {
      const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
      action.command = { title, command: `inferex.find${name}` };
      return action;
    });
  }

  private active(): NonNullable<Finder["current"]> {
    if (!this.current) throw new Error('select a value and run "Find Similar Values" first');
    return this.current;
  }

  private async use(options: Options): Promise<Found> {
    const { document, marks, unmarks } = this.active();
    const found = await this.request(document, [], { ...options, marks, unmarks });
    if (found.notes.length > 0 && options.action !== "values") notify(found.notes.join(" · "));
    return found;
  }

  private async request(
    document: vscode.TextDocument,
    ranges: readonly vscode.Range[],
    options: Options,
  ): Promise<Found> {
    const client = await this.connect();
    const source = await client.source(document, ranges);
    return client.sendRequest(findRequest, { ...source, ...options });
  }

  private async show(found: Finder["current"]): Promise<void> {
    this.current = found;
    this.paintAll();
    if (found) {
      this.status.text = `$(search) ${asPlainText(`${found.label} · ${found.summary}`)}`;
      this.status.show();
    } else {
      this.status.hide();
    }
    await vscode.commands.executeCommand("setContext", "inferex.finding", found !== undefined);
  }

  private paintAll(): void {
    for (const editor of vscode.window.visibleTextEditors) this.paint(editor);
  }

  /** Only the values near the view, since there may be a million. */
  private paint(editor: vscode.TextEditor): void {
    const found = editor.document === this.current?.document ? this.current : undefined;
    const { start, end } = linesInView(editor);
    editor.setDecorations(this.valueStyle, rangesOf(found?.values ?? [], start.line, end.line));
    editor.setDecorations(this.markStyle, found?.marks.map(asRange) ?? []);
    editor.setDecorations(this.unmarkStyle, found?.unmarks.map(asRange) ?? []);
  }
}

/** Opens the Find box with the regex. */
export async function searchFor(regex: string): Promise<void> {
  const find = (): Thenable<unknown> =>
    vscode.commands.executeCommand("editor.actions.findWithArgs", {
      searchString: regex,
      isRegex: true,
      isCaseSensitive: true,
      matchWholeWord: false,
      findInSelection: false,
    });
  // A Find box that is still empty takes the selected text instead of `searchString`.
  await find();
  await find();
}

function activeEditor(): vscode.TextEditor {
  const editor = vscode.window.activeTextEditor;
  if (editor) return editor;
  throw new Error(
    "no text file is open, or it is over the 50 MB that VS Code lets extensions read",
  );
}

function rangesOf(values: number[], firstLine: number, lastLine: number): vscode.Range[] {
  const ranges: vscode.Range[] = [];
  for (let i = 0; i < values.length; i += 3) {
    const line = values[i] ?? 0;
    if (line > lastLine) break;
    if (line >= firstLine)
      ranges.push(new vscode.Range(line, values[i + 1] ?? 0, line, values[i + 2] ?? 0));
  }
  return ranges;
}
