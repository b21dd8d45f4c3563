// A list of candidates that highlights, in the editor, the matches of the one in focus.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";

import { asPlainText } from "./messages";
import type { Suggestion, Suggestions } from "./protocol";
import { asRange } from "./selection";

interface Item extends vscode.QuickPickItem {
  suggestion: Suggestion;
}

const scrollMargin = 200;

/** The lines that the user can see, or soon scroll to, while the picker is open. */
export function linesInView({ visibleRanges, selection }: vscode.TextEditor): lsp.Range {
  const { start, end } = visibleRanges.reduce((a, b) => a.union(b), visibleRanges[0] ?? selection);
  return lsp.Range.create(Math.max(0, start.line - scrollMargin), 0, end.line + scrollMargin, 0);
}

export async function pick(
  editor: vscode.TextEditor,
  { candidates, summary }: Suggestions,
): Promise<Suggestion | undefined> {
  const highlight = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.findMatchForeground"),
  });
  try {
    const chosen = await vscode.window.showQuickPick(candidates.map(asItem), {
      placeHolder: `Choose a regex for ${summary}`,
      matchOnDetail: true,
      onDidSelectItem: ({ suggestion }: Item) => {
        editor.setDecorations(highlight, suggestion.matches?.map(asRange) ?? []);
      },
    });
    return chosen?.suggestion;
  } finally {
    highlight.dispose();
  }
}

/** Undefined when the user has had enough. */
export async function askYesOrNo(prompt: string): Promise<boolean | undefined> {
  const items = [
    { label: "Yes", matches: true },
    { label: "No", matches: false },
    { label: "Finish", matches: undefined },
  ];
  const chosen = await vscode.window.showQuickPick(items, {
    title: asPlainText(prompt),
    placeHolder: "The regex is updated after each answer",
  });
  return chosen?.matches;
}

function asItem(suggestion: Suggestion): Item {
  return {
    label: asPlainText(suggestion.label),
    detail: asPlainText(suggestion.detail),
    suggestion,
  };
}
