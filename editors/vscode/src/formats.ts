// "List Formats and Odd Lines": a picker that highlights the lines of the entry in focus.
import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient/node";

import { asPlainText, showStatus } from "./messages";
import type { Source } from "./protocol";
import { showReport } from "./report";
import { moveCursor, type Selection } from "./selection";

interface Column {
  column?: string | number;
  columnAtCursor?: boolean;
}

interface Format {
  literal: string;
  label: string;
  detail: string;
  lines: number[];
}

interface Audit {
  formats: Format[];
  odd: { line: number; label?: string }[];
  summary: string;
  table: string;
}

interface Entry extends vscode.QuickPickItem {
  lines?: number[];
  run?: () => unknown;
}

const formatsRequest = new RequestType<Source & Column, Audit, void>("inferex/formats");

/** More would make the editor slow, and nobody steps through them. */
const mostLines = 10_000;
const mostOddEntries = 500;

/** A key binding may pass a column's title or number as its argument. */
export async function formats(selection: Selection, argument: unknown): Promise<void> {
  const isColumn = typeof argument === "string" || typeof argument === "number";
  await list(selection, isColumn ? { column: argument } : {});
}

async function list(selection: Selection, column: Column): Promise<void> {
  const [client, source] = await selection.source();
  const audit = await client.sendRequest(formatsRequest, { ...source, ...column });
  await (await pickEntry(selection.editor, entriesOf(audit, selection), audit.summary))?.run?.();
}

function entriesOf(audit: Audit, selection: Selection): Entry[] {
  const { editor } = selection;
  const separator = (label: string): Entry => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const odd = audit.odd.map(({ line }) => line);
  const allOdd = { label: "Go through the odd lines", lines: odd, run: () => peek(editor, odd) };
  return [
    { label: "Show as a table", run: () => showReport("Formats", audit.table) },
    ...(odd.length > 0 ? [allOdd] : []),
    { label: "Look at one column…", run: () => askForColumn(selection) },
    separator("formats"),
    ...audit.formats.map((format) => ({
      label: format.label,
      description: asPlainText(format.detail),
      detail: asPlainText(format.literal),
      lines: format.lines,
      run: () => useFormat(editor, format),
    })),
    separator("odd lines"),
    ...audit.odd.slice(0, mostOddEntries).map(({ line, label }) => ({
      label: `Line ${String(line + 1)}`,
      description: asPlainText(label ?? ""),
      lines: [line],
      run: () => {
        moveCursor(editor, new vscode.Position(line, 0));
      },
    })),
  ];
}

async function pickEntry(
  editor: vscode.TextEditor,
  entries: Entry[],
  title: string,
): Promise<Entry | undefined> {
  const highlight = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.findMatchForeground"),
  });
  const [view] = editor.visibleRanges;
  const chosen = await vscode.window.showQuickPick(entries, {
    title: asPlainText(title),
    placeHolder: "Move through the list to light up the lines, or type to filter it",
    matchOnDescription: true,
    matchOnDetail: true,
    onDidSelectItem: ({ lines = [] }: Entry) => {
      const ranges = rangesOf(lines);
      editor.setDecorations(highlight, ranges);
      if (ranges[0])
        editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    },
  });
  highlight.dispose();
  if (!chosen && view) editor.revealRange(view);
  return chosen;
}

async function useFormat(editor: vscode.TextEditor, format: Format): Promise<void> {
  const { lines, literal } = format;
  const copy = async (): Promise<void> => {
    await vscode.env.clipboard.writeText(literal);
    showStatus(`Copied ${literal}`);
  };
  const entries = [
    { label: "Copy the regex", lines, run: copy },
    { label: "Go through its lines", lines, run: () => peek(editor, lines) },
  ];
  await (await pickEntry(editor, entries, format.label))?.run?.();
}

async function askForColumn(selection: Selection): Promise<void> {
  const column = await vscode.window.showInputBox({
    prompt: "The column's title or number. Leave it empty for the column at the cursor.",
  });
  if (column !== undefined) await list(selection, column ? { column } : { columnAtCursor: true });
}

/** The list follows edits, and F4 goes to the next line. */
async function peek({ document }: vscode.TextEditor, lines: number[]): Promise<void> {
  const places = rangesOf(lines).map((range) => new vscode.Location(document.uri, range));
  const start = places[0]?.range.start;
  await vscode.commands.executeCommand("editor.action.peekLocations", document.uri, start, places);
}

function rangesOf(lines: number[]): vscode.Range[] {
  return lines.slice(0, mostLines).map((line) => new vscode.Range(line, 0, line, 0));
}
