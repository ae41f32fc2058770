// The language client's life: started on need, restarted on request, and honest when it fails.

import * as vscode from "vscode";
import {
  LanguageClient,
  type ShowDocumentResult,
  State,
  type WindowMiddleware,
} from "vscode-languageclient/node";
import { NoServer, findServer } from "./discovery";
import { SELECTOR, treatAsJsonLines } from "./documents";
import { installServer } from "./install";
import { reason } from "./programs";

export const REVIEW_PANEL = "seamline.review";

export class Server {
  readonly log = vscode.window.createOutputChannel("Seamline", { log: true });
  /** Each open document's kind by URI, as the server last reported it. */
  readonly kinds = new Map<string, string | null>();
  /** Why the server is not running, when it should be. */
  failure: NoServer | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private client: Promise<LanguageClient> | undefined;
  private stopped = Promise.resolve();
  private installing = false;

  constructor(private readonly context: vscode.ExtensionContext) {}

  /** Starts the server if need be. Rejects with `NoServer`. */
  start(): Promise<LanguageClient> {
    if (this.client) return this.client;
    // Two clients at once would both register the server's commands.
    const starting: Promise<LanguageClient> = this.stopped
      .then(() => this.launch(() => this.client === starting))
      .catch((error: unknown) => {
        const failure = explained(error);
        if (this.client === starting) this.setFailure(failure);
        throw failure;
      });
    return (this.client = starting);
  }

  async stop(): Promise<void> {
    // A server that never started, or that has to be killed, is stopped all the same.
    this.stopped = this.client?.then((old) => old.dispose()).catch(() => undefined) ?? this.stopped;
    this.client = undefined;
    this.kinds.clear();
    this.setFailure(undefined);
    await this.stopped;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async install(): Promise<void> {
    if (this.installing) return;
    this.installing = true;
    try {
      await this.stop(); // Windows cannot replace the files of a running program.
      if (await installServer(this.context, this.log)) await this.restart();
    } finally {
      this.installing = false;
      // After a failure or a cancel: run what there was before, or say so in the status bar.
      this.start().catch(() => undefined);
    }
  }

  async request<T>(method: string, params: object): Promise<T> {
    const client = await this.start();
    if (this.failure) throw this.failure;
    return client.sendRequest<T>(method, params);
  }

  execute(command: string, argument: object): Promise<unknown> {
    return this.request("workspace/executeCommand", { command, arguments: [argument] });
  }

  /** Shows an error, with the button that mends it if there is one. */
  async report(error: unknown): Promise<void> {
    const buttons = error instanceof NoServer ? new Set([error.remedy, "Show Log"]) : [];
    const choice = await vscode.window.showErrorMessage(withoutLinks(reason(error)), ...buttons);
    if (choice === "Install") {
      await vscode.commands.executeCommand("seamline.ui.install");
    } else if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", "seamline.path");
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }

  private async launch(isCurrent: () => boolean): Promise<LanguageClient> {
    const { command, args } = await findServer(this.context, this.log);
    this.log.info(`Starting ${command}`);
    // The server runs in the workspace, whose files must not shadow the modules of its workers.
    const env = { ...process.env, PYTHONSAFEPATH: "1" };
    const program = { command, args: [...args, "server"], options: { env } };
    const client = new LanguageClient("seamline", "Seamline", program, {
      documentSelector: SELECTOR,
      outputChannel: this.log,
      initializationOptions: { status: true },
      middleware: { window: { showDocument } },
    });
    client.onNotification("seamline/status", (status: { uri: string; kind: string | null }) => {
      const uri = vscode.Uri.parse(status.uri);
      this.kinds.set(uri.toString(), status.kind);
      this.changed.fire();
      if (status.kind === "trees") void treatAsJsonLines(uri);
    });
    client.onDidChangeState(({ newState }) => {
      // The client itself brings a crashed server back, a few times.
      if (!isCurrent()) return;
      this.setFailure(newState === State.Stopped ? explained("the server stopped") : undefined);
    });
    await client.start();
    return client;
  }

  private setFailure(failure: NoServer | undefined): void {
    this.failure = failure;
    this.changed.fire();
  }
}

/** Opens what the server asks to have shown: a review in its panel, anything else as usual. */
const showDocument: WindowMiddleware["showDocument"] = async (params, next) => {
  const wanted = vscode.workspace.getConfiguration("seamline").get("openReviewPanel");
  if (!wanted || params.selection || !/\.review\.tsv$/i.test(params.uri)) {
    return (await next(params, new vscode.CancellationTokenSource().token)) as ShowDocumentResult;
  }
  await vscode.commands.executeCommand(
    "vscode.openWith",
    vscode.Uri.parse(params.uri),
    REVIEW_PANEL,
  );
  return { success: true };
};

function explained(error: unknown): NoServer {
  if (error instanceof NoServer) return error;
  const advice = 'The log says why; "Seamline: Restart Server" tries again.';
  return new NoServer(`Seamline is not running: ${reason(error)}. ${advice}`, "Show Log");
}

/** Notifications turn `[text](address)` into a link, and an error may quote a file's name or text. */
function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
