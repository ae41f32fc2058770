// Palette commands. Each asks for what the server cannot ask for, and hands the job over.

import * as path from "node:path";
import * as vscode from "vscode";
import { activeFile, isSelected, treatAsJsonLines } from "./documents";
import type { Partners } from "./protocol";
import { REVIEW_PANEL, type Server } from "./server";

const FORMATS = [
  { label: "tmx", description: "Translation memory, TMX 1.4b" },
  { label: "tsv", description: "Source, a tab and target on each line" },
  { label: "moses", description: "Two line-parallel files" },
  { label: "jsonl", description: "One JSON object a pair" },
  { label: "beads", description: "Line numbers, as Vecalign writes them" },
  { label: "ladder", description: "Line counts, as hunalign writes them" },
  { label: "html", description: "A page to read or share" },
];

const KINDS = [
  { label: "words", description: "Morpheme segmentation, one word a row" },
  { label: "sentences", description: "Morpheme segmentation, one sentence a row" },
  { label: "trees", description: "JSON Lines with tree encodings" },
  { label: "vocab", description: "One word a line" },
  { label: "corpus", description: "One side of a parallel corpus" },
  { label: "aligned", description: "Source and target, separated by a tab" },
  { label: "review", description: "An alignment with confidences" },
  { label: "none", description: "Leave this file alone" },
  { label: "detect", description: "Tell from the settings, the name and the content" },
];

export async function align(server: Server): Promise<void> {
  await server.start();
  const active = activeFile();
  const isCorpus = active && server.kinds.get(active.toString()) === "corpus";
  const first = isCorpus ? active : await pickFile("Text to align", openTexts());
  if (!first) return;
  const partners = await server.request<Partners>("seamline/partners", { uri: first.toString() });
  const others = [...partners.candidates.map((uri) => vscode.Uri.parse(uri)), ...openTexts()];
  const second = await pickFile(
    `Align ${path.basename(first.fsPath)} with`,
    others.filter((uri) => uri.fsPath !== first.fsPath),
  );
  if (!second) return;
  const swapped = partners.sources.some((uri) => vscode.Uri.parse(uri).fsPath === second.fsPath);
  const [source, target] = (swapped ? [second, first] : [first, second]).map(String);
  await server.execute("seamline.align", { source, target });
}

export async function exportAlignment(
  server: Server,
  uri = needFile("an alignment"),
): Promise<void> {
  const format = await vscode.window.showQuickPick(FORMATS, { title: "Export the alignment as" });
  if (format)
    await server.execute("seamline.export", { uri: uri.toString(), format: format.label });
}

export async function score(server: Server): Promise<void> {
  await server.execute("seamline.score", { uri: needFile("a predictions file").toString() });
}

export async function fixAll(server: Server): Promise<void> {
  await server.execute("seamline.fixAll", { uri: needFile("a dataset").toString() });
}

export async function setKind(server: Server): Promise<void> {
  const uri = needFile("a dataset");
  const document = await vscode.workspace.openTextDocument(uri);
  const picked = await vscode.window.showQuickPick(KINDS, {
    title: "Check this file as",
    placeHolder: "Holds while the file is open. To keep it, and for CI, set it in seamline.toml",
  });
  if (!picked) return;
  // A change of language reopens the document, so it has to come before the choice is sent.
  if (!isSelected(document)) await vscode.languages.setTextDocumentLanguage(document, "plaintext");
  if (picked.label === "trees") await treatAsJsonLines(uri);
  const kind = picked.label === "detect" ? null : picked.label;
  await server.execute("seamline.setKind", { uri: uri.toString(), kind });
}

export async function openReview(): Promise<void> {
  await vscode.commands.executeCommand(
    "vscode.openWith",
    needFile("a .review.tsv file"),
    REVIEW_PANEL,
  );
}

function needFile(what: string): vscode.Uri {
  const uri = activeFile();
  if (!uri) throw new Error(`Open ${what} first. A new file has to be saved once.`);
  return uri;
}

/** The files in text tabs, the active one first. */
function openTexts(): vscode.Uri[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .sort((a, b) => Number(b.isActive) - Number(a.isActive))
    .flatMap(({ input }) => (input instanceof vscode.TabInputText ? [input.uri] : []))
    .filter((uri) => uri.scheme === "file");
}

async function pickFile(title: string, uris: vscode.Uri[]): Promise<vscode.Uri | undefined> {
  const files = [...new Map(uris.map((uri) => [uri.fsPath, uri])).values()].map((uri) => ({
    label: path.basename(uri.fsPath),
    description: vscode.workspace.asRelativePath(uri),
    uri,
  }));
  const browse = { label: "$(folder-opened) Browse…", uri: undefined };
  const picked = await vscode.window.showQuickPick([...files, browse], { title });
  if (picked !== browse) return picked?.uri;
  return (await vscode.window.showOpenDialog({ title, openLabel: "Align" }))?.[0];
}
