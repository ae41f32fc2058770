// The frame round both webviews. Its policy admits only the extension's own style sheet and script.

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

export function page(
  webview: vscode.Webview,
  root: vscode.Uri,
  parts: { style: string; body: string; script?: string },
): string {
  const address = (file: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(root, file)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}${parts.script ? `; script-src 'nonce-${nonce}'` : ""}">
<link rel="stylesheet" nonce="${nonce}" href="${address(parts.style)}">
</head>
<body>
${parts.body}
${parts.script ? `<script nonce="${nonce}" src="${address(parts.script)}"></script>` : ""}
</body>
</html>`;
}
