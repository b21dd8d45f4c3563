// "Repeat This Edit": a picker that lists the other changes, and draws them in the editor.
import * as vscode from "vscode";
import { RequestType, type TextEdit } from "vscode-languageclient/node";

import { asPlainText, notify, showStatus } from "./messages";
import type { Source } from "./protocol";
import { asRange, type Selection } from "./selection";

interface Options {
  earlier?: string;
  keep?: number[];
  choice?: number;
  forms?: boolean;
}

interface Repetition {
  summary: string;
  notes: string[];
  candidates: { regex: string; replacement: string; label: string; detail: string }[];
  choice: number;
  count: number;
  changes: { line: number; before: string; after: string; edit: TextEdit }[];
  edits: TextEdit[];
  forms?: { title: string; text: string }[];
}

interface Refusal {
  refusal: string;
  noEdit: boolean;
}

interface Entry extends vscode.QuickPickItem {
  line?: number;
  run?: () => unknown;
}

const repeatRequest = new RequestType<Source & Options, Repetition | Refusal, void>(
  "inferex/repeat",
);

export function repeat(selection: Selection): Promise<void> {
  return preview(selection, {});
}

async function preview(selection: Selection, asked: Options): Promise<void> {
  const [repetition, options] = await ask(selection, asked);
  if (repetition.notes.length > 0) notify(repetition.notes.join(" · "));
  const entries = entriesOf(repetition, selection, options);
  await (await pickOverChanges(selection.editor, repetition, entries))?.run?.();
}

/** The server has not seen the edits of a file that it got late, so the saved text stands in. */
async function ask(selection: Selection, options: Options): Promise<[Repetition, Options]> {
  const [client, source] = await selection.source();
  const answer = await client.sendRequest(repeatRequest, { ...source, ...options });
  if (!("refusal" in answer)) return [answer, options];
  const { isDirty, isUntitled, uri } = selection.editor.document;
  if (!answer.noEdit || !isDirty || isUntitled || uri.scheme !== "file" || "earlier" in options) {
    throw new Error(answer.refusal);
  }
  const earlier = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  return ask(selection, { ...options, earlier });
}

function entriesOf(repetition: Repetition, selection: Selection, options: Options): Entry[] {
  const { candidates, choice, changes, count } = repetition;
  const { keep = [], ...rest } = options;
  delete rest.choice;
  const separator = (label: string): Entry => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const keeping = (lines: number[]) => () => preview(selection, { ...rest, keep: lines });
  const chosen = candidates[choice];
  const others = candidates.map(({ label, detail }, index) => ({
    label: asPlainText(label),
    description: detail,
    run: () => preview(selection, { ...options, choice: index }),
  }));
  const tryOthers = async (): Promise<unknown> =>
    (await vscode.window.showQuickPick(others, { title: "Preview another replacement" }))?.run();
  const listed = changes.length < count ? `the first ${String(changes.length)} changes` : "changes";
  return [
    {
      label: "Apply",
      description: asPlainText(chosen?.label ?? ""),
      run: () => selection.apply(...repetition.edits),
    },
    { label: "Copy as a command…", run: () => copyForm(selection, { ...options, choice }) },
    { label: "Open in Find and Replace", run: () => chosen && openReplace(chosen) },
    ...(others.length > 1 ? [{ label: "Try another replacement…", run: tryOthers }] : []),
    ...keep.map((line) => ({
      label: `Take back leaving line ${String(line + 1)} alone`,
      line,
      run: keeping(keep.filter((other) => other !== line)),
    })),
    separator(listed),
    ...changes.map(({ line, before, after }) => ({
      label: asPlainText(after.trim() || "(blank)"),
      description: `line ${String(line + 1)}`,
      detail: asPlainText(`was ${before.trim()}`),
      line,
      run: keeping([...keep, line]),
    })),
  ];
}

async function pickOverChanges(
  editor: vscode.TextEditor,
  { changes, summary }: Repetition,
  entries: Entry[],
): Promise<Entry | undefined> {
  const marks = vscode.window.createTextEditorDecorationType({
    textDecoration: "line-through",
    backgroundColor: new vscode.ThemeColor("diffEditor.removedTextBackground"),
    overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.modifiedForeground"),
    after: { backgroundColor: new vscode.ThemeColor("diffEditor.insertedTextBackground") },
  });
  editor.setDecorations(
    marks,
    changes.map(({ edit }) => ({
      range: asRange(edit.range),
      // Plain spaces would collapse.
      renderOptions: { after: { contentText: edit.newText.replace(/\s/g, "\u00a0") } },
    })),
  );
  try {
    return await vscode.window.showQuickPick(entries, {
      title: summary,
      placeHolder: "Apply the changes, or pick one to leave that line alone",
      ignoreFocusOut: true,
      matchOnDetail: true,
      onDidSelectItem: ({ line }: Entry) => {
        if (line === undefined) return;
        const reveal = vscode.TextEditorRevealType.InCenterIfOutsideViewport;
        editor.revealRange(new vscode.Range(line, 0, line, 0), reveal);
      },
    });
  } finally {
    marks.dispose();
  }
}

async function copyForm(selection: Selection, options: Options): Promise<void> {
  const [{ forms = [] }] = await ask(selection, { ...options, forms: true });
  const chosen = await vscode.window.showQuickPick(
    forms.map(({ title, text }) => ({ label: title, detail: asPlainText(text), text })),
    { title: "Copy the replacement" },
  );
  if (!chosen) return;
  await vscode.env.clipboard.writeText(chosen.text);
  showStatus(`Copied ${chosen.text}`);
}

async function openReplace(rewrite: { regex: string; replacement: string }): Promise<void> {
  const find = (): Thenable<unknown> =>
    vscode.commands.executeCommand("editor.actions.findWithArgs", {
      searchString: rewrite.regex,
      replaceString: rewrite.replacement,
      isRegex: true,
      isCaseSensitive: true,
      matchWholeWord: false,
      preserveCase: false,
      findInSelection: false,
    });
  // A Find box that is still empty takes the selected text instead of `searchString`.
  await find();
  await find();
}
