// The tree under the cursor, drawn by the server, in a page that runs no script.

import * as vscode from "vscode";
import { page } from "./page";
import type { Server } from "./server";

const SETTLE_MS = 60;
const NO_TREE = "<p>Put the cursor on a record with a valid tree encoding.</p>";

export class TreePreview {
  private panel: vscode.WebviewPanel | undefined;
  private body: string | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly server: Server,
    private readonly root: vscode.Uri,
  ) {}

  async show(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    await this.server.start();
    if (this.panel) this.panel.reveal(undefined, true);
    else this.open();
    await this.draw(editor);
  }

  private open(): void {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    this.panel = vscode.window.createWebviewPanel("seamline.tree", "Tree", place, {
      localResourceRoots: [this.root],
    });
    const follow = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => {
        const editor = vscode.window.activeTextEditor;
        if (!editor || this.server.kinds.get(editor.document.uri.toString()) !== "trees") return;
        this.draw(editor).catch((error: unknown) => this.server.log.error(String(error)));
      }, SETTLE_MS);
    };
    const subscriptions = vscode.Disposable.from(
      vscode.window.onDidChangeTextEditorSelection(follow),
      vscode.window.onDidChangeActiveTextEditor(follow),
      vscode.workspace.onDidChangeTextDocument(follow),
    );
    this.panel.onDidDispose(() => {
      subscriptions.dispose();
      this.panel = this.body = undefined;
    });
  }

  private async draw(editor: vscode.TextEditor | undefined): Promise<void> {
    const tree =
      editor &&
      (await this.server.request<{ svg: string } | null>("seamline/tree", {
        textDocument: { uri: editor.document.uri.toString() },
        position: editor.selection.active,
      }));
    const body = tree?.svg ?? NO_TREE;
    if (!this.panel || body === this.body) return;
    this.body = body;
    this.panel.webview.html = page(this.panel.webview, this.root, {
      style: "media/tree.css",
      body,
    });
  }
}
