// "Test Regex on These Lines" and "Convert Regex…".
import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient/node";

import { notify } from "./messages";
import { type Labelled, pickLabelled, regexFor, type RegexReference } from "./pairing";
import type { Source } from "./protocol";
import { showReport } from "./report";
import type { Selection } from "./selection";

type Paired = Source & { regex: RegexReference };

const testRequest = new RequestType<Paired, { report: string }, void>("inferex/test");
const convertRequest = new RequestType<
  Paired & { literal?: string },
  { choices: (Labelled & { language?: string; literal?: string })[]; message?: string },
  void
>("inferex/convert");

/** A code action names its regex. */
async function regexOf(
  selection: Selection,
  argument: unknown,
): Promise<RegexReference | undefined> {
  const isNamed = argument instanceof Object && "regex" in argument;
  return isNamed ? (argument.regex as RegexReference) : regexFor(selection);
}

export async function test(selection: Selection, argument: unknown): Promise<void> {
  const regex = await regexOf(selection, argument);
  if (!regex) return;
  const [client, source] = await selection.source();
  const { report } = await client.sendRequest(testRequest, { ...source, regex });
  await showReport("Regex test", report);
}

/** A key binding may pass the language as its argument. */
export async function convert(selection: Selection, argument: unknown): Promise<void> {
  const regex = await regexOf(selection, argument);
  if (regex) await convertTo(selection, regex, typeof argument === "string" ? argument : undefined);
}

async function convertTo(
  selection: Selection,
  regex: RegexReference,
  language?: string,
): Promise<void> {
  const [client, source] = await selection.source();
  const { choices, message } = await client.sendRequest(convertRequest, {
    ...source,
    regex,
    ...(language && { literal: language }),
  });
  if (message) notify(message);
  if (choices.length === 0) return;
  const chosen =
    choices.length === 1 && !message
      ? choices[0]
      : await pickLabelled(choices, language ? "Copy which regex?" : "For which language?");
  if (chosen?.language) return convertTo(selection, regex, chosen.language);
  if (!chosen?.literal) return;
  await vscode.env.clipboard.writeText(chosen.literal);
  notify(`copied ${chosen.label} · ${chosen.detail}`);
}
