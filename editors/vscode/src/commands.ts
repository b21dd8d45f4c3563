// The commands that work on a selection, by their names after "inferex.".
import * as vscode from "vscode";

import { offerToClearMarks } from "./client";
import { searchFor } from "./find";
import { editFields } from "./fields";
import { formats } from "./formats";
import { notify, showStatus } from "./messages";
import { askYesOrNo, linesInView, pick } from "./picker";
import type { Answer, Marked, Suggestion, SuggestOptions } from "./protocol";
import { repair } from "./repair";
import { repeat } from "./repeat";
import type { Selection } from "./selection";
import { convert, test } from "./typedRegex";

type Command = (selection: Selection, argument: unknown) => Promise<void>;

export const commands: Record<string, Command> = {
  infer: (selection) => insert(selection, {}),
  inferNamed: (selection) => insert(selection, { namedGroups: true }),
  inferEveryLine: (selection) => insert(selection, { everyLine: true }),
  editFields: (selection) => editFields(selection, []),
  inferExactly: (selection) => insert(selection, { exactly: true }),
  replace: (selection) => insert(selection, { purpose: "replace" }),
  insertHere: (selection) =>
    insert(selection, { purpose: "here", samplesFrom: selection.recent.sources() }),
  choose,
  refine: (selection) => refine(selection),
  describe,
  copy,
  search,
  formats,
  test,
  convert,
  alsoMatch: (selection) => repair(selection, true),
  mustNotMatch: (selection) => repair(selection, false),
  repeat,
  markNegative: async (selection) => {
    await showMarked(selection, await selection.markNegative());
    await offerToClearMarks();
  },
  clearNegatives: async (selection) => showMarked(selection, await selection.clearNegatives()),
};

async function infer(selection: Selection, options: SuggestOptions): Promise<Suggestion> {
  const { best, notes } = await selection.suggest({ ...options, top: 1 });
  showNotes(notes);
  return best;
}

async function insert(selection: Selection, options: SuggestOptions): Promise<void> {
  await selection.insert((await infer(selection, options)).edit);
}

async function choose(selection: Selection): Promise<void> {
  const suggestions = await selection.suggest({ matchesIn: linesInView(selection.editor) });
  showNotes(suggestions.notes);
  const chosen = await pick(selection.editor, suggestions);
  if (chosen) await selection.insert(chosen.edit);
}

/** Each answer updates the regex in the document, and brings the next question. */
async function refine(selection: Selection, answer?: Answer): Promise<void> {
  const { edit, range, question, message } = await selection.refine(answer);
  if (edit) await selection.insert(edit);
  if (message) notify(message);
  if (!question) return;
  const regex = selection.movedTo(range);
  const matches = await askYesOrNo(question.prompt);
  if (matches !== undefined) await refine(regex, { text: question.text, matches });
}

/** A key binding may pass the description as its argument. */
async function describe(selection: Selection, argument: unknown): Promise<void> {
  const description = typeof argument === "string" ? argument : await askForDescription(selection);
  if (description?.trim()) await insert(selection, { description });
}

function askForDescription(selection: Selection): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    prompt: selection.isEmpty
      ? "Describe the text to match."
      : "Describe the text to match. The selected lines are its samples.",
    placeHolder: "3 capital letters, a dash, then 4 to 6 digits",
    ignoreFocusOut: true,
  });
}

async function copy(selection: Selection): Promise<void> {
  const { literal, label } = await infer(selection, { purpose: "copy" });
  await vscode.env.clipboard.writeText(literal);
  showStatus(`Copied ${label}`);
}

async function search(selection: Selection): Promise<void> {
  const { regex } = await infer(selection, { purpose: "search", dialect: "javascript" });
  await searchFor(regex);
}

async function showMarked(selection: Selection, { edit, message }: Marked): Promise<void> {
  if (edit) await selection.apply(edit);
  notify(message);
}

function showNotes(notes: string[]): void {
  if (notes.length > 0) notify(notes.join(" · "));
}
