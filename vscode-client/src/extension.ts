// Wires the parts together. The features themselves are the server's.

import * as vscode from "vscode";
import * as commands from "./commands";
import { isSelected, isSurelyDataset, warnIfWithheld } from "./documents";
import { registerReviewPanel } from "./reviewPanel";
import { Server } from "./server";
import { showStatus } from "./status";
import { TreePreview } from "./treePreview";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context));
  const trees = new TreePreview(server, context.extensionUri);
  const reporting = (job: () => Promise<unknown>) => () => {
    job().catch((error: unknown) => server.report(error));
  };

  // The language client registers the server's own commands, so these need other names.
  const palette = {
    align: () => commands.align(server),
    export: () => commands.exportAlignment(server),
    score: () => commands.score(server),
    fixAll: () => commands.fixAll(server),
    setKind: () => commands.setKind(server),
    openReview: commands.openReview,
    showTree: () => trees.show(),
    restart: () => server.restart(),
    install: () => server.install(),
    showLog: () => Promise.resolve().then(() => server.log.show()),
  };

  let told = false;
  const startFor = (document: vscode.TextDocument) => {
    if (!isSelected(document)) return;
    server.start().catch((error: unknown) => {
      if (told || !isSurelyDataset(document)) return;
      told = true;
      return server.report(error);
    });
  };
  const chooseAgain = reporting(async () => {
    await server.stop();
    told = false;
    vscode.workspace.textDocuments.forEach(startFor);
  });

  context.subscriptions.push(
    server.log,
    showStatus(server),
    registerReviewPanel(server, context.extensionUri),
    ...Object.entries(palette).map(([name, job]) =>
      vscode.commands.registerCommand(`seamline.ui.${name}`, reporting(job)),
    ),
    vscode.workspace.onDidOpenTextDocument(startFor),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => server.kinds.delete(uri.toString())),
    vscode.workspace.onDidGrantWorkspaceTrust(chooseAgain),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("seamline.path")) chooseAgain();
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ opened }) =>
      Promise.all(opened.map(warnIfWithheld)),
    ),
  );
  vscode.workspace.textDocuments.forEach(startFor);
  void Promise.all(vscode.window.tabGroups.all.flatMap((group) => group.tabs).map(warnIfWithheld));
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
