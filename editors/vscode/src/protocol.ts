// The parts of docs/protocol.md that this client uses.
import { type Range, RequestType, type TextEdit } from "vscode-languageclient/node";

export interface Source {
  uri: string;
  ranges: Range[];
  text?: string;
  firstLine?: number;
  languageId?: string;
}

export interface SuggestOptions {
  purpose?: "insert" | "replace" | "here" | "copy" | "search";
  samplesFrom?: Source[];
  description?: string;
  namedGroups?: boolean;
  fieldEdits?: FieldEdit[];
  for?: "fail2ban" | "grok";
  everyLine?: boolean;
  exactly?: boolean;
  matchesIn?: Range;
  dialect?: string;
  top?: number;
  onlyIfEnough?: boolean;
}

export interface Suggestion {
  regex: string;
  literal: string;
  label: string;
  detail: string;
  edit: TextEdit;
  matches?: Range[];
}

export interface FieldEdit {
  kind: "rename" | "pin" | "free";
  field: string;
  text?: string;
}

export interface CapturedField {
  name: string;
  label: string;
  detail: string;
}

export interface Suggestions {
  fields?: CapturedField[];
  exported?: { text: string; notes: string[] };
  candidates: Suggestion[];
  summary: string;
  notes: string[];
  refusal?: string;
}

export interface Answer {
  text: string;
  matches: boolean;
}

export interface Refinement {
  edit?: TextEdit;
  range: Range;
  question?: { text: string; prompt: string };
  message?: string;
}

export interface Marked {
  message: string;
  edit?: TextEdit;
}

/** What "Choose a regex…" and "Refine…" pass to the client's commands. */
export interface ChooseArgument {
  uri: string;
  range: Range;
  ranges?: Range[];
}

export const suggestRequest = new RequestType<Source & SuggestOptions, Suggestions, void>(
  "inferex/suggest",
);
export const refineRequest = new RequestType<Source & { answer?: Answer }, Refinement, void>(
  "inferex/refine",
);
export const markNegativesRequest = new RequestType<Source, Marked, void>("inferex/markNegatives");
export const clearNegativesRequest = new RequestType<{ uri: string }, Marked, void>(
  "inferex/clearNegatives",
);

export const applyCommand = "inferex.server.apply";
export const markCommand = "inferex.server.markNegatives";
export const chooseCommand = "inferex.choose";
export const refineCommand = "inferex.refine";
