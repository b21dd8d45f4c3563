import * as vscode from "vscode";
import type { Position } from "vscode-languageclient/node";

import type { Source } from "./protocol";

export function extentOf(ranges: readonly vscode.Range[]): vscode.Range {
  return ranges.reduce((a, b) => a.union(b));
}

/** The lines of the ranges, and `margin` more on each side, for a server that lacks the document. */
export function excerpt(
  document: vscode.TextDocument,
  ranges: readonly vscode.Range[],
  margin = 0,
): Source {
  const { start, end } = extentOf(ranges);
  const firstLine = Math.max(0, start.line - margin);
  const plain = ({ line, character }: vscode.Position): Position => ({ line, character });
  return {
    uri: document.uri.toString(),
    languageId: document.languageId,
    ranges: ranges
      .toSorted((a, b) => a.start.compareTo(b.start))
      .map((range) => ({ start: plain(range.start), end: plain(range.end) })),
    text: document.getText(new vscode.Range(firstLine, 0, end.line + margin + 1, 0)),
    firstLine,
  };
}
