// Installs the wheel that the extension carries into an environment of the extension's own.

import * as vscode from "vscode";
import { NoServer, ownVersion, privateEnvironment, workspacePythons } from "./discovery";
import { inEnvironment, onPath, reason, run } from "./programs";

const PYTHONS = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const SUITABLE = "import sys, ensurepip; assert sys.version_info >= (3, 11), 'older than 3.11'";

/** Returns false when the user cancelled. */
export function installServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Thenable<boolean> {
  const environment = privateEnvironment(context);
  // By path, never by name: the name on a package index may be somebody else's.
  const wheel = context.asAbsolutePath(`wheel/seamline-${ownVersion(context)}-py3-none-any.whl`);
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: "Installing Seamline",
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (progress, token) => {
    const stop = new AbortController();
    token.onCancellationRequested(() => stop.abort());
    const python = await findPython(log);
    try {
      progress.report({ message: "making a private environment" });
      await run(python, ["-I", "-m", "venv", "--clear", environment], stop.signal);
      progress.report({ message: "downloading its dependencies" });
      const pip = ["-I", "-m", "pip", "install", "--no-input", wheel];
      log.info(await run(inEnvironment(environment, "python"), pip, stop.signal));
      return true;
    } catch (error) {
      if (token.isCancellationRequested) return false;
      log.error(reason(error));
      throw new NoServer(
        "Seamline could not be installed. Check that pip can reach your package index, " +
          'then run "Seamline: Install Server" again. The log has the whole error.',
        "Show Log",
      );
    }
  });
}

async function findPython(log: vscode.LogOutputChannel): Promise<string> {
  for (const python of [...PYTHONS.flatMap(onPath), ...(await workspacePythons())]) {
    try {
      await run(python, ["-I", "-c", SUITABLE]);
      return python;
    } catch (error) {
      log.info(`Passed over ${python}: ${reason(error)}`);
    }
  }
  throw new NoServer(
    "Seamline needs Python 3.11 or later on PATH, with its venv module (python3-venv on Debian). " +
      'Install it, restart VS Code, then run "Seamline: Install Server" again.',
    "Show Log",
  );
}
