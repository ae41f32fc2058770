// The language client's life: started on need, restarted on request, and honest when it fails.

import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions, State } from "vscode-languageclient/node";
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
  private installing = false;

  constructor(private readonly context: vscode.ExtensionContext) {}

  /** Starts the server if need be. Rejects with `NoServer`. */
  start(): Promise<LanguageClient> {
    this.client ??= this.launch().catch((error: unknown) => {
      throw this.fail(error);
    });
    return this.client;
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = this.failure = undefined;
    this.kinds.clear();
    this.changed.fire();
    // A server that never started, or that has to be killed, is stopped all the same.
    await stopping?.then((client) => client.dispose()).catch(() => undefined);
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

  private async launch(): Promise<LanguageClient> {
    const { command, args } = await findServer(this.context, this.log);
    this.log.info(`Starting ${command}`);
    // The server runs in the workspace, whose files must not shadow the modules of its workers.
    const env = { ...process.env, PYTHONSAFEPATH: "1" };
    const program = { command, args: [...args, "server"], options: { env } };
    const client = new LanguageClient("seamline", "Seamline", program, this.clientOptions());
    client.onNotification("seamline/status", (status: { uri: string; kind: string | null }) => {
      const uri = vscode.Uri.parse(status.uri);
      this.kinds.set(uri.toString(), status.kind);
      this.changed.fire();
      if (status.kind === "trees") void treatAsJsonLines(uri);
    });
    client.onDidChangeState(({ newState }) => {
      // The client itself brings a crashed server back, up to five times.
      if (newState === State.Running) this.failure = undefined;
      else if (newState === State.Stopped && this.client) this.fail("the server stopped");
      this.changed.fire();
    });
    await client.start();
    return client;
  }

  private clientOptions(): LanguageClientOptions {
    return {
      documentSelector: SELECTOR,
      outputChannel: this.log,
      initializationOptions: { status: true },
      middleware: {
        window: {
          showDocument: async (params, next) => {
            const wanted = vscode.workspace.getConfiguration("seamline").get("openReviewPanel");
            if (!wanted || params.selection || !/\.review\.tsv$/i.test(params.uri)) {
              return (await next(params, new vscode.CancellationTokenSource().token)) as { success: boolean };
            }
            await vscode.commands.executeCommand("vscode.openWith", vscode.Uri.parse(params.uri), REVIEW_PANEL);
            return { success: true };
          },
        },
      },
    };
  }

  private fail(error: unknown): NoServer {
    const advice = 'The log says why; "Seamline: Restart Server" tries again.';
    this.failure =
      error instanceof NoServer
        ? error
        : new NoServer(`Seamline is not running: ${reason(error)}. ${advice}`, "Show Log");
    this.changed.fire();
    return this.failure;
  }
}

/** Notifications turn `[text](address)` into a link, and an error may quote a file's name or text. */
function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}
