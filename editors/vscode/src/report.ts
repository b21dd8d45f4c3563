// Shows plain text beside the editor, read-only, so that closing it asks nothing.
import * as vscode from "vscode";

const scheme = "inferex-report";
const texts = new Map<string, string>();
let shown = 0;

export function provideReports(): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: (uri) => texts.get(uri.toString()),
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => texts.delete(uri.toString())),
  );
}

export async function showReport(title: string, text: string): Promise<void> {
  const uri = vscode.Uri.from({ scheme, path: title, query: String(++shown) });
  texts.set(uri.toString(), text);
  await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside });
}
