// Chooses the server: the setting, the workspace's environment, PATH, then the private install.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { type Program, inEnvironment, onPath, reason, run } from "./programs";

/** A reason why there is no server, worded for the user, with the button that mends it. */
export class NoServer extends Error {
  constructor(
    message: string,
    readonly remedy: "Install" | "Open Settings" | "Show Log",
  ) {
    super(message);
  }
}

interface PythonExtension {
  environments: { getActiveEnvironmentPath(): { path: string } };
}

export function ownVersion(context: vscode.ExtensionContext): string {
  return (context.extension.packageJSON as { version: string }).version;
}

export function privateEnvironment(context: vscode.ExtensionContext): string {
  return path.join(context.globalStorageUri.fsPath, "server");
}

export async function findServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<Program> {
  const wanted = ownVersion(context);
  const setting = vscode.workspace.getConfiguration("seamline").get("path", "").trim();
  if (setting) {
    // Falling back to another server would hide the mistake.
    try {
      return await verified(expand(setting), wanted);
    } catch (error) {
      log.error(reason(error));
      const cause = reason(error).split("\n").at(-1) ?? "";
      throw new NoServer(
        `The setting seamline.path (${setting}) does not work: ${cause}. Correct it, or clear it.`,
        "Open Settings",
      );
    }
  }
  const candidates = [
    ...(await workspacePythons()),
    ...onPath("seamline"),
    inEnvironment(privateEnvironment(context), "seamline"),
  ];
  for (const candidate of new Set(candidates)) {
    try {
      return await verified(candidate, wanted);
    } catch (error) {
      log.info(`Passed over ${candidate}: ${reason(error)}`);
    }
  }
  throw new NoServer(
    `Seamline needs its server, version ${wanted} or later, and found none. ` +
      "Install the copy that this extension carries, or name your own in the setting seamline.path.",
    "Install",
  );
}

/** The interpreters that the workspace chooses: none until it is trusted. */
export async function workspacePythons(): Promise<string[]> {
  if (!vscode.workspace.isTrusted) return [];
  const extension = vscode.extensions.getExtension<PythonExtension>("ms-python.python");
  const selected = await extension?.activate().then(
    (python) => [python.environments.getActiveEnvironmentPath().path],
    () => [],
  );
  const local = (vscode.workspace.workspaceFolders ?? []).flatMap((folder) =>
    [".venv", "venv"].map((name) => inEnvironment(path.join(folder.uri.fsPath, name), "python")),
  );
  return [...(selected ?? []), ...local].filter(
    (file) => path.isAbsolute(file) && existsSync(file),
  );
}

function expand(setting: string): string {
  const expanded = setting.replace(/^~(?=[/\\])/, homedir);
  if (path.isAbsolute(expanded)) return expanded;
  if (!/[/\\]/.test(expanded)) {
    const [found] = onPath(expanded);
    if (!found) throw new Error("it is not on PATH");
    return found;
  }
  const folder = vscode.workspace.workspaceFolders?.[0];
  if (!folder) throw new Error("it is relative to a workspace, and none is open");
  if (!vscode.workspace.isTrusted)
    throw new Error("it points into a workspace that is not trusted");
  return path.join(folder.uri.fsPath, expanded.replace("${workspaceFolder}", ""));
}

/** The program, once it has shown itself to be a Seamline that is new enough. */
async function verified(command: string, wanted: string): Promise<Program> {
  if (!existsSync(command)) throw new Error("there is no such file");
  // -P keeps a workspace's own numpy.py, say, from being imported in place of the library.
  const args = /^python/i.test(path.basename(command)) ? ["-P", "-m", "seamline_cli"] : [];
  const version = /^seamline (\S+)$/m.exec(await run(command, [...args, "--version"]))?.[1];
  if (!version) throw new Error("that program is not Seamline");
  if (version.localeCompare(wanted, "en", { numeric: true }) < 0) {
    throw new Error(`it is Seamline ${version}, and this extension needs ${wanted} or later`);
  }
  return { command, args };
}
