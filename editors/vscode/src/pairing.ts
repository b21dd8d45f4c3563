// Which regex the selected lines are meant for.
import * as vscode from "vscode";
import { type Range, RequestType } from "vscode-languageclient/node";

import { asPlainText } from "./messages";
import type { Source } from "./protocol";
import type { Selection } from "./selection";

export interface RegexReference {
  uri: string;
  range: Range;
}

export interface Labelled {
  label: string;
  detail: string;
}

const regexesRequest = new RequestType<
  Source,
  { regexes: (RegexReference & Labelled)[]; sure: boolean },
  void
>("inferex/regexes");

/** Undefined if the user cancels. */
export async function pickLabelled<T extends Labelled>(
  choices: T[],
  placeHolder: string,
): Promise<T | undefined> {
  const items = choices.map((choice) => ({
    label: asPlainText(choice.label),
    detail: asPlainText(choice.detail),
    choice,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder, matchOnDetail: true }))?.choice;
}

/** Asks the user only if the server is in doubt. Undefined if they cancel. */
export async function regexFor(selection: Selection): Promise<RegexReference | undefined> {
  const [client, source] = await selection.source();
  const { regexes, sure } = await client.sendRequest(regexesRequest, source);
  if (regexes.length === 0) throw new Error("no regex was found: open the file that holds it");
  const chosen = sure ? regexes[0] : await pickLabelled(regexes, "Which regex?");
  return chosen && { uri: chosen.uri, range: chosen.range };
}
