// Which files the server is shown. It decides what each one is, and ignores the rest.

import * as path from "node:path";
import * as vscode from "vscode";

const SUFFIXES = ["tsv", "json", "jsonl", "txt", "predictions", "vocab", "gold"];
/** Language codes that VS Code reads as a programming language: `train.cs` is Czech, not C#. */
const CLAIMED_CODES = ["cs", "el", "es", "mk", "ml", "pl", "ru", "sv"];
const CORPUS_NAMES = [
  "train*",
  "dev*",
  "valid*",
  "test",
  "test.*",
  "*corpus*",
  "*.[a-z][a-z]-[a-z][a-z]",
];
/** What Rainbow CSV may call a corpus file whose sentences have regular punctuation. */
const RAINBOW_CSV = ["csv", "csv (pipe)", "csv (semicolon)", "csv (whitespace)", "dynamic csv"];
/** Names that are worth a prompt to install the server. Any `.json` or `.txt` is not. */
const SURELY_DATASET =
  /\.(word|sentence|review)\..*tsv$|\.predictions$|_(train|dev|test)\.jsonl?$|_corpus\.txt$/i;
const SYNC_LIMIT = 50 * 1024 * 1024;

const anyCase = (word: string) => word.replace(/[a-z]/g, (c) => `[${c}${c.toUpperCase()}]`);

/** By name wherever a name can tell, since Rainbow CSV relabels tables and plain text. */
export const SELECTOR = [
  { scheme: "file", pattern: `**/*.{${SUFFIXES.map(anyCase).join(",")}}` },
  { scheme: "file", pattern: `**/{${CORPUS_NAMES.join(",")}}.{${CLAIMED_CODES.join(",")}}` },
  { scheme: "file", language: "plaintext" },
  { scheme: "file", language: "tsv" },
  ...RAINBOW_CSV.map((language) => ({
    scheme: "file",
    language,
    pattern: "**/*.{??,src,tgt,trg}",
  })),
];

export function isSelected(document: vscode.TextDocument): boolean {
  return vscode.languages.match(SELECTOR, document) > 0;
}

export function isSurelyDataset(document: vscode.TextDocument): boolean {
  return SURELY_DATASET.test(path.basename(document.fileName));
}

/** The file in the active tab, whether it is shown as text or in the review panel. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const shown = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return shown && input.uri.scheme === "file" ? input.uri : undefined;
}

/** Tree datasets are JSON Lines named `.json`, on whose second line the JSON checker stumbles. */
export async function treatAsJsonLines(uri: vscode.Uri): Promise<void> {
  const document = vscode.workspace.textDocuments.find((d) => d.uri.toString() === uri.toString());
  if (document?.languageId === "json")
    await vscode.languages.setTextDocumentLanguage(document, "jsonl");
}

/** VS Code keeps very large files from extensions, and an unchecked file looks like a clean one. */
export async function warnIfWithheld(tab: vscode.Tab): Promise<void> {
  if (!(tab.input instanceof vscode.TabInputText) || tab.input.uri.scheme !== "file") return;
  const { uri } = tab.input;
  const suffix = path.extname(uri.fsPath).slice(1).toLowerCase();
  if (!SUFFIXES.includes(suffix) && !/^[a-z]{2}$/.test(suffix)) return;
  const size = await vscode.workspace.fs.stat(uri).then(
    (stat) => stat.size,
    () => 0,
  );
  if (size <= SYNC_LIMIT) return;
  // The limit counts characters, not bytes, so only opening the document can tell.
  await vscode.workspace
    .openTextDocument(uri)
    .then(undefined, () =>
      vscode.window.showWarningMessage(
        "This file is not checked: VS Code does not pass files of over 50 MB to extensions. " +
          'Run "seamline check" on it in a terminal.',
      ),
    );
}
