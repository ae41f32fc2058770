// The review page: a cursor, the keys that move it, and the edits that it asks the server for.

import type { Action, Side } from "../src/protocol";
import { byId, clamp, element } from "./dom";
import { call, listen } from "./host";
import { RowList } from "./rowList";
import { Strip } from "./strip";

type Job = () => Promise<unknown>;

const list = new RowList(byId("rows"));
const strip = new Strip(byId("overview") as HTMLCanvasElement, seek);
const cursor = { line: 0, side: "source" as Side };
let queue = Promise.resolve();
let opened = false;
let realigning = false;
let stale = true;

const BUTTONS: [key: string, label: string, help: string, job: Job][] = [
  ["N", "Next", "Go to the next doubtful row", () => goToDoubtful(1)],
  ["P", "Previous", "Go to the previous doubtful row", () => goToDoubtful(-1)],
  ["U", "Move up", "Move this side's first sentence to the row above", () => edit("moveUp")],
  ["D", "Move down", "Move this side's last sentence to the row below", () => edit("moveDown")],
  ["M", "Merge", "Merge this row with the next", () => edit("merge")],
  ["S", "Split", "Split this row in two", () => edit("split")],
  ["C", "Confirm", "Confirm this row, or take that back", () => edit("confirm")],
  ["A", "Confirm above", "Confirm every row down to this one", () => edit("confirmAbove")],
  ["R", "Realign", "Align the unconfirmed rows again, round the confirmed ones", realign],
  ["E", "Export", "Write the alignment in another format", () => call("export", null)],
  ["T", "Text", "Edit this row as text", () => call("showText", cursor.line)],
];

const KEYS: Partial<Record<string, Job>> = {
  ...Object.fromEntries(BUTTONS.map(([key, , , job]) => [key, job])),
  ARROWUP: () => goTo(cursor.line - 1),
  ARROWDOWN: () => goTo(cursor.line + 1),
  ARROWLEFT: () => goTo(cursor.line, "source"),
  ARROWRIGHT: () => goTo(cursor.line, "target"),
  PAGEUP: () => goTo(cursor.line - pageSize()),
  PAGEDOWN: () => goTo(cursor.line + pageSize()),
  HOME: () => goTo(0),
  END: () => goTo(Infinity),
  ENTER: accept,
};

/** Jobs run one after another, so that each key acts on the rows that the key before it left. */
function enqueue(job: Job): void {
  queue = queue.then(job).then(repaint, (error: unknown) => say((error as Error).message));
}

/** For a job that catches up with the latest state: it waits in the queue at most once. */
function coalesced(job: Job): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    enqueue(() => {
      waiting = false;
      return job();
    });
  };
}

/** Keys are dropped while realigning: they would act on rows that the user has not seen. */
function perform(job: Job): void {
  if (realigning) return;
  realigning = job === realign;
  enqueue(() => {
    say("");
    return job();
  });
}

async function refresh(): Promise<void> {
  stale = false;
  await list.load(...list.inView());
  cursor.line = clamp(cursor.line, 0, list.lineCount - 1);
  list.highlight(cursor.line, cursor.side);
  strip.overview = await call("overview", null);
  if (opened) return;
  opened = true;
  say("");
  list.box.focus();
}

async function goTo(line: number, side = cursor.side, block: ScrollLogicalPosition = "nearest") {
  cursor.line = clamp(line, 0, list.lineCount - 1);
  cursor.side = side;
  await list.reveal(cursor.line, block);
}

async function goToDoubtful(direction: 1 | -1): Promise<void> {
  const lines = direction > 0 ? strip.overview.doubtful : strip.overview.doubtful.toReversed();
  const next = lines.find((line) => (line - cursor.line) * direction > 0) ?? lines[0];
  if (next === undefined) say("No doubtful row is left.");
  else await goTo(next, cursor.side, "center");
}

async function edit(action: Action): Promise<void> {
  await list.reveal(cursor.line, "nearest");
  await call("edit", { action, ...cursor, version: list.version });
  await refresh();
}

async function accept(): Promise<void> {
  await list.reveal(cursor.line, "nearest");
  const row = list.row(cursor.line);
  if (row?.marker === null && !row.confirmed) await edit("confirm");
  await goToDoubtful(1);
}

async function realign(): Promise<void> {
  say("Realigning…");
  list.box.ariaBusy = "true";
  try {
    await edit("realign");
    say("");
  } finally {
    list.box.ariaBusy = "false";
    realigning = false;
  }
}

let sought = 0;
const followStrip = coalesced(() => goTo(sought, cursor.side, "center"));

function seek(line: number): void {
  sought = line;
  followStrip();
}

function pageSize(): number {
  const [first, last] = list.inView();
  return Math.max(1, last - first - 1);
}

function repaint(): void {
  list.highlight(cursor.line, cursor.side);
  strip.paint(list.inView());
  const [line, lines, doubtful] = [cursor.line + 1, list.lineCount, strip.overview.doubtful.length];
  byId("summary").textContent =
    `Row ${Math.min(line, lines).toLocaleString()} of ${lines.toLocaleString()} · ` +
    `${doubtful.toLocaleString()} doubtful`;
}

function say(notice: string): void {
  byId("notice").textContent = notice;
}

for (const [key, label, help, job] of BUTTONS) {
  const button = element("button", "", element("kbd", "", key), label);
  button.title = help;
  button.ariaKeyShortcuts = key;
  button.addEventListener("click", () => {
    perform(job);
    list.box.focus();
  });
  byId("toolbar").append(button);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.target instanceof HTMLButtonElement) return;
  // On a Russian or Arabic layout a letter key is known by its place.
  const name = /^[\x20-\x7e]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const job = KEYS[name.toUpperCase()];
  if (!job) return;
  event.preventDefault();
  perform(job);
});

list.box.addEventListener("mousedown", (event) => {
  const target = event.target as HTMLElement;
  const line = target.closest<HTMLElement>(".row")?.dataset.line;
  const side = (["source", "target"] as const).find((name) => target.closest(`.${name}`));
  if (line !== undefined) perform(() => goTo(Number(line), side));
});

const followView = coalesced(async () => {
  const view = list.inView();
  if (opened && !list.covers(...view)) await list.load(...view);
});
list.box.addEventListener("scroll", followView);
window.addEventListener("resize", followView);
window.addEventListener("focus", () => list.box.focus());
// VS Code marks a change of theme on the body, and a canvas does not follow it by itself.
new MutationObserver(followView).observe(document.body, { attributes: true });

// The page's own edits have refreshed it already by the time that their notice gets its turn.
const catchUp = coalesced(() => (stale ? refresh() : Promise.resolve()));
listen(() => {
  stale = true;
  catchUp();
});
say("Loading…");
catchUp();
