// The status-bar item: the active file's kind, or why there is no server.

import * as vscode from "vscode";
import { activeFile } from "./documents";
import type { Server } from "./server";

export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("kind", vscode.StatusBarAlignment.Right, 100);
  item.name = "Seamline";

  const update = () => {
    const uri = activeFile();
    const kind = uri && server.kinds.get(uri.toString());
    void vscode.commands.executeCommand("setContext", "seamline.kind", kind);
    if (server.failure) {
      item.text = "$(warning) Seamline";
      item.tooltip = server.failure.message;
      item.command = "seamline.ui.restart";
    } else {
      item.text = `Seamline: ${kind ?? "off"}`;
      item.tooltip = kind
        ? "Check this file as another kind"
        : "Not checked. Say what kind of dataset this is";
      item.command = "seamline.ui.setKind";
    }
    // Most JSON files are not datasets, so they get no item unless they are recognised.
    const relevant =
      kind || (uri && !/\.json$/i.test(uri.path) && (kind === null || server.failure));
    if (relevant) item.show();
    else item.hide();
  };

  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.tabGroups.onDidChangeTabs(update),
    vscode.window.tabGroups.onDidChangeTabGroups(update),
  );
}
