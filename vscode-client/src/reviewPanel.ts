// The review panel's side in the extension. It is an editor on the text document, so saving,
// undoing and the unsaved mark are VS Code's own; every edit is made by the server.

import * as vscode from "vscode";
import { exportAlignment } from "./commands";
import { page } from "./page";
import { reason } from "./programs";
import type { FromPage, PageCalls, ToPage } from "./protocol";
import { REVIEW_PANEL, type Server } from "./server";

const BODY = `
<div id="toolbar" role="toolbar" aria-label="Review actions"></div>
<main>
  <div id="rows" role="grid" aria-label="Aligned sentences" tabindex="0"></div>
  <canvas id="overview" title="Where the doubtful rows are. Click or drag to move."></canvas>
</main>
<footer><span id="summary"></span><span id="notice" role="status"></span></footer>`;

export function registerReviewPanel(server: Server, root: vscode.Uri): vscode.Disposable {
  return vscode.window.registerCustomEditorProvider(
    REVIEW_PANEL,
    { resolveCustomTextEditor: (document, panel) => connect(server, root, document, panel) },
    { webviewOptions: { retainContextWhenHidden: true } },
  );
}

function connect(
  server: Server,
  root: vscode.Uri,
  document: vscode.TextDocument,
  panel: vscode.WebviewPanel,
): void {
  const { webview } = panel;
  const calls = callsOn(server, document);
  const post = (message: ToPage) => void webview.postMessage(message);
  const subscriptions = vscode.Disposable.from(
    webview.onDidReceiveMessage(({ id, method, argument }: FromPage) =>
      calls[method](argument as never).then(
        (result) => post({ type: "reply", id, result }),
        (error: unknown) => post({ type: "reply", id, error: reason(error) }),
      ),
    ),
    vscode.workspace.onDidChangeTextDocument((event) => {
      if (event.document === document && event.contentChanges.length) post({ type: "changed" });
    }),
    server.onDidChange(() => {
      if (server.kinds.has(document.uri.toString())) post({ type: "changed" });
    }),
  );
  panel.onDidDispose(() => void subscriptions.dispose());
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [root] };
  webview.html = page(webview, root, {
    style: "media/review.css",
    script: "out/review.js",
    body: BODY,
  });
}

function callsOn(server: Server, document: vscode.TextDocument): PageCalls {
  const uri = document.uri.toString();
  return {
    rows: (range) => server.request("seamline/reviewRows", { ...range, uri }),
    overview: () => server.request("seamline/reviewOverview", { uri }),
    edit: (edit) => server.execute("seamline.review", { ...edit, uri }),
    export: () => exportAlignment(server, document.uri),
    showText: async (line) => {
      await vscode.window.showTextDocument(document, {
        selection: new vscode.Range(line, 0, line, 0),
      });
    },
  };
}
