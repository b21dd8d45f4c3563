// The last few selections, in any document. "Insert Regex Here" sends them, and the server takes
// the newest that holds samples. It may never have seen their documents, as with the Output panel.
import * as vscode from "vscode";
import type { Position } from "vscode-languageclient/node";

import type { Source } from "./protocol";

const mostSelections = 8;
/** A longer selection is read only when it is needed, so that dragging one stays quick. */
const mostLinesCopied = 1000;

interface Recent {
  document: vscode.TextDocument;
  selections: readonly vscode.Selection[];
  read: () => Source | undefined;
}

export class RecentSelections {
  private recent: Recent[] = [];

  add({ document, selections }: vscode.TextEditor): void {
    const filled = selections.filter((selection) => !selection.isEmpty);
    if (filled.length === 0) return;
    const extent = filled.reduce<vscode.Range>((a, b) => a.union(b), filled[0] as vscode.Range);
    const { version } = document;
    const read = (): Source | undefined =>
      document.version === version ? excerpt(document, filled, extent) : undefined;
    const copy = extent.end.line - extent.start.line < mostLinesCopied ? read() : undefined;
    // A selection that grows or shrinks is still the same one.
    const others = this.recent.filter(
      (old) =>
        old.document !== document ||
        !old.selections.some(({ anchor }) => filled.some((each) => each.anchor.isEqual(anchor))),
    );
    this.recent = [{ document, selections: filled, read: () => copy ?? read() }, ...others].slice(
      0,
      mostSelections,
    );
  }

  /** Newest first. */
  sources(): Source[] {
    return this.recent.flatMap(({ read }) => read() ?? []);
  }
}

function excerpt(
  document: vscode.TextDocument,
  ranges: readonly vscode.Range[],
  { start, end }: vscode.Range,
): Source {
  const plain = ({ line, character }: vscode.Position): Position => ({ line, character });
  return {
    uri: document.uri.toString(),
    languageId: document.languageId,
    ranges: ranges.map((range) => ({ start: plain(range.start), end: plain(range.end) })),
    text: document.getText(new vscode.Range(start.line, 0, end.line + 1, 0)),
    firstLine: start.line,
  };
}
