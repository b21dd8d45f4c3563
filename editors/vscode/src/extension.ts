import * as vscode from "vscode";

import { commands } from "./commands";
import { Finder } from "./find";
import { reportingFailure } from "./messages";
import type { ChooseArgument } from "./protocol";
import { RecentSelections } from "./recent";
import { provideReports } from "./report";
import { asRange, Selection } from "./selection";
import { Server } from "./server";

let running: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = new Server(context.extensionUri);
  running = server;
  const recent = new RecentSelections();
  const restart = (): Promise<void> => reportingFailure(() => server.restart());
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`inferex.${name}`, (argument: unknown) =>
        reportingFailure(async () => {
          const selection = currentSelection(server, recent, argument);
          // A hover whose link was clicked would stay open, and go out of date.
          if (isChooseArgument(argument))
            await vscode.commands.executeCommand("editor.action.hideHover");
          await run(selection, argument);
        }),
      ),
    ),
    provideReports(),
    new Finder(() => server.client(), recent),
    vscode.commands.registerCommand("inferex.restart", restart),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      recent.add(textEditor);
    }),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("inferex.serverPath")) await restart();
      else if (change.affectsConfiguration("inferex")) await server.sendSettings();
    }),
  );
  await reportingFailure(() => server.client());
}

export async function deactivate(): Promise<void> {
  await running?.dispose();
}

function currentSelection(server: Server, recent: RecentSelections, argument: unknown): Selection {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    throw new Error(
      "no text file is open, or it is over the 50 MB that VS Code lets extensions read",
    );
  }
  const ranges = isChooseArgument(argument)
    ? (argument.ranges ?? [argument.range]).map(asRange)
    : editor.selections;
  return new Selection(editor, ranges, () => server.client(), recent);
}

function isChooseArgument(argument: unknown): argument is ChooseArgument {
  return argument instanceof Object && "range" in argument;
}
