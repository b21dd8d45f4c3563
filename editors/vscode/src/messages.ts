// Shows text that may quote the user's samples, without letting VS Code read markup in it.
import * as vscode from "vscode";
import { LSPErrorCodes, MessageType, ResponseError } from "vscode-languageclient/node";

/**
 * Pickers and the status bar draw `$(name)` as an icon, and notifications turn `[a](command:b)`
 * into a link. No escape works in all three, so an invisible word joiner breaks the syntax.
 */
export function asPlainText(text: string): string {
  return text.replace(/([$\]])\(/g, "$1\u2060(");
}

export function notify(text: string, type: MessageType = MessageType.Info): void {
  const message = asPlainText(text.startsWith("Inferex: ") ? text : `Inferex: ${text}`);
  if (type === MessageType.Error) {
    void vscode.window.showErrorMessage(message);
  } else if (type === MessageType.Warning) {
    void vscode.window.showWarningMessage(message);
  } else {
    void vscode.window.showInformationMessage(message);
  }
}

export function showStatus(text: string): void {
  vscode.window.setStatusBarMessage(asPlainText(text), 5000);
}

/** Runs work that the user asked for, and tells them if it fails. */
export async function reportingFailure(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isCancellation(error)) {
      notify(error instanceof Error ? error.message : String(error), MessageType.Warning);
    }
  }
}

function isCancellation(error: unknown): boolean {
  return (
    error instanceof vscode.CancellationError ||
    (error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled)
  );
}
