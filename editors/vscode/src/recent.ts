// The last few selections, in any document. "Insert Regex Here" sends them, and the server takes
// the newest that holds samples. It may never have seen their documents, as with the Output panel.
import * as vscode from "vscode";

import { excerpt, extentOf } from "./excerpt";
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
    const extent = extentOf(filled);
    const { version } = document;
    const read = (): Source | undefined =>
      document.version === version ? excerpt(document, filled) : undefined;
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
