// "Also Match These Lines" and "Must Not Match These Lines".
import {
  type ExecuteCommandParams,
  ExecuteCommandRequest,
  RequestType,
} from "vscode-languageclient/node";

import { notify } from "./messages";
import { type Labelled, pickLabelled, regexFor, type RegexReference } from "./pairing";
import type { Source } from "./protocol";
import type { Selection } from "./selection";

const repairRequest = new RequestType<
  Source & { regex: RegexReference; matches: boolean },
  { candidates: (Labelled & { command: ExecuteCommandParams })[]; message?: string },
  void
>("inferex/repair");

export async function repair(selection: Selection, matches: boolean): Promise<void> {
  const regex = await regexFor(selection);
  if (!regex) return;
  const [client, source] = await selection.source();
  const { candidates, message } = await client.sendRequest(repairRequest, {
    ...source,
    regex,
    matches,
  });
  if (message) notify(message);
  const chosen =
    candidates.length > 1 ? await pickLabelled(candidates, "Choose a repair") : candidates[0];
  if (chosen) await client.sendRequest(ExecuteCommandRequest.type, chosen.command);
}
