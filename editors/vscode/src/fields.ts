// The table of a regex's fields, in which the user renames, pins and frees them.
import * as vscode from "vscode";

import { asPlainText, notify, reportingFailure, showStatus } from "./messages";
import type { CapturedField, FieldEdit } from "./protocol";
import type { Selection } from "./selection";

interface Item extends vscode.QuickPickItem {
  run: () => Promise<void>;
}

/** Nothing is written until the user chooses to, so the edits are one undo step. */
export async function editFields(selection: Selection, fieldEdits: FieldEdit[]): Promise<void> {
  const { best, fields } = await selection.suggest({ purpose: "copy", fieldEdits, top: 1 });
  const items: Item[] = [
    ...(fields ?? []).map((field) => ({
      label: field.name,
      description: asPlainText(field.label),
      detail: asPlainText(field.detail),
      run: async () => editFields(selection, await withEdit(selection, fieldEdits, field)),
    })),
    { label: "$(check) Use this regex", run: () => use(selection, fieldEdits) },
    ...(["fail2ban", "grok"] as const).map((parser) => ({
      label: `$(copy) Copy for ${parser}`,
      run: () => copyFor(parser, selection, fieldEdits),
    })),
  ];
  const chosen = await vscode.window.showQuickPick(items, {
    title: asPlainText(best.label),
    placeHolder: "Choose a field to rename, pin or free",
  });
  await chosen?.run();
}

/** An edit that the server refuses is reported and dropped, and the earlier ones stay. */
async function withEdit(
  selection: Selection,
  edits: FieldEdit[],
  field: CapturedField,
): Promise<FieldEdit[]> {
  const edit = await askForEdit(field.name);
  let accepted = edits;
  if (edit) {
    await reportingFailure(async () => {
      await selection.suggest({ purpose: "copy", fieldEdits: [...edits, edit], top: 1 });
      accepted = [...edits, edit];
    });
  }
  return accepted;
}

async function askForEdit(field: string): Promise<FieldEdit | undefined> {
  const chosen = await vscode.window.showQuickPick(
    [
      { label: "Rename…", change: "rename" as const },
      { label: "Pin", description: "only the values in the samples", change: "pin" as const },
      { label: "Free", description: "anything up to what follows it", change: "free" as const },
    ],
    { title: field },
  );
  if (chosen?.change !== "rename") return chosen && { kind: chosen.change, field };
  const text = await vscode.window.showInputBox({ prompt: "The group's name", value: field });
  return text ? { kind: "rename", field, text } : undefined;
}

async function use(selection: Selection, fieldEdits: FieldEdit[]): Promise<void> {
  const { best, notes } = await selection.suggest({ fieldEdits, top: 1 });
  if (notes.length > 0) notify(notes.join(" · "));
  await selection.insert(best.edit);
}

async function copyFor(
  parser: "fail2ban" | "grok",
  selection: Selection,
  fieldEdits: FieldEdit[],
): Promise<void> {
  const options = { purpose: "copy", fieldEdits, for: parser, top: 1 } as const;
  const { exported } = await selection.suggest(options);
  if (!exported) return;
  await vscode.env.clipboard.writeText(exported.text);
  if (exported.notes.length > 0) notify(exported.notes.join(" · "));
  showStatus(`Copied ${exported.text}`);
}
