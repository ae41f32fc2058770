// Finding and running programs, never through a shell and never from the current folder.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

export const WINDOWS = process.platform === "win32";

export interface Program {
  command: string;
  args: string[];
}

/** Where a virtual environment keeps one of its programs. */
export function inEnvironment(folder: string, name: string): string {
  return WINDOWS ? path.join(folder, "Scripts", `${name}.exe`) : path.join(folder, "bin", name);
}

/** Every program of that name on PATH. Relative entries would mean the workspace, so they are left out. */
export function onPath(name: string): string[] {
  const file = WINDOWS && !/\.exe$/i.test(name) ? `${name}.exe` : name;
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, file))
    .filter((candidate) => existsSync(candidate));
}

/** Runs a program to its end and returns its standard output. A failure carries its standard error. */
export async function run(command: string, args: string[], signal?: AbortSignal): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, {
    cwd: homedir(),
    signal: signal ?? AbortSignal.timeout(60_000),
  });
  return stdout.trim();
}

export function reason(error: unknown): string {
  return error instanceof Error ? error.message.trim() : String(error);
}
