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
  matchesIn?: Range;
  dialect?: string;
  top?: number;
}

export interface Suggestion {
  regex: string;
  literal: string;
  label: string;
  detail: string;
  edit: TextEdit;
  matches?: Range[];
}

export interface Suggestions {
  candidates: Suggestion[];
  summary: string;
  notes: string[];
  refusal?: string;
}

export interface Marked {
  message: string;
  edit?: TextEdit;
}

/** What the action "Choose a regex…" passes to the client's picker. */
export interface ChooseArgument {
  uri: string;
  range: Range;
  ranges?: Range[];
}

export const suggestRequest = new RequestType<Source & SuggestOptions, Suggestions, void>(
  "inferex/suggest",
);
export const markNegativesRequest = new RequestType<Source, Marked, void>("inferex/markNegatives");
export const clearNegativesRequest = new RequestType<{ uri: string }, Marked, void>(
  "inferex/clearNegatives",
);

export const applyCommand = "inferex.server.apply";
