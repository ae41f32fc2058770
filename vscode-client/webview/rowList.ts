// The rows on the page: only a window of them, round the place being read, so that a long
// document costs what a short one does. The overview strip stands in for the scroll bar.

import type { Row, Rows, Side } from "../src/protocol";
import { element } from "./dom";
import { call } from "./host";

/** Rows held on each side of the place being read. */
const REACH = 80;
/** The window moves when the view comes this near to its edge. */
const MARGIN = 25;

export class RowList {
  private held: Rows = { version: 0, lineCount: 0, rows: [] };
  private drawn = new Map<number, { html: HTMLElement; content: string }>();

  constructor(readonly box: HTMLElement) {}

  get version(): number {
    return this.held.version;
  }

  get lineCount(): number {
    return this.held.lineCount;
  }

  row(line: number): Row | undefined {
    return this.held.rows.find((row) => row.line === line);
  }

  /** The first and last line in view. */
  inView(): [number, number] {
    const view = this.box.getBoundingClientRect();
    const lines = [...this.drawn].flatMap(([line, { html }]) => {
      const { top, bottom } = html.getBoundingClientRect();
      return bottom > view.top && top < view.bottom ? [line] : [];
    });
    return [lines[0] ?? 0, lines.at(-1) ?? 0];
  }

  /** Whether these lines are on the page, with enough rows beyond them to scroll to. */
  covers(first: number, last = first): boolean {
    const lines = [Math.max(0, first - MARGIN), Math.min(last + MARGIN, this.lineCount - 1)];
    return lines.every((line) => this.drawn.has(line));
  }

  /** Fetches the rows round these lines, and keeps what is in view where it is. */
  async load(first: number, last = first): Promise<void> {
    const fetched = await call("rows", { start: Math.max(0, first - REACH), end: last + REACH });
    this.held = fetched;
    if (!fetched.rows.length && first > fetched.lineCount) return this.load(fetched.lineCount);
    const [anchor] = this.inView();
    const before = this.top(anchor);
    this.draw(fetched.rows);
    const after = this.top(anchor);
    if (before !== undefined && after !== undefined) this.box.scrollTop += after - before;
    this.box.ariaRowCount = String(fetched.lineCount);
  }

  async reveal(line: number, block: ScrollLogicalPosition): Promise<void> {
    if (!this.covers(line)) await this.load(line);
    this.drawn.get(line)?.html.scrollIntoView({ block });
  }

  highlight(line: number, side: Side): void {
    for (const [each, { html }] of this.drawn) html.ariaSelected = String(each === line);
    this.box.dataset.side = side;
    this.box.setAttribute("aria-activedescendant", `row-${line}`);
  }

  private top(line: number): number | undefined {
    return this.drawn.get(line)?.html.getBoundingClientRect().top;
  }

  /** Keeps the elements of unchanged rows, which spares their layout and any text selection. */
  private draw(rows: Row[]): void {
    const old = this.drawn;
    this.drawn = new Map(
      rows.map((row) => {
        const content = JSON.stringify(row);
        const kept = old.get(row.line);
        return [row.line, kept?.content === content ? kept : { html: render(row), content }];
      }),
    );
    for (const [line, { html }] of old) if (this.drawn.get(line)?.html !== html) html.remove();
    let next = this.box.firstElementChild;
    for (const { html } of this.drawn.values()) {
      if (html === next) next = html.nextElementSibling;
      else this.box.insertBefore(html, next);
    }
  }
}

function render(row: Row): HTMLElement {
  const cells =
    row.marker === null
      ? [side(row, "source"), side(row, "target"), element("div", "confidence", verdict(row))]
      : [element("div", "title", text(row.marker))];
  if (row.doubts.length) cells.push(element("div", "doubts", row.doubts.join("; ")));
  const html = element("div", "row", element("div", "number", String(row.line + 1)), ...cells);
  for (const cell of html.children) cell.role = "gridcell";
  html.id = `row-${row.line}`;
  html.role = "row";
  html.ariaRowIndex = String(row.line + 1);
  html.dataset.line = String(row.line);
  html.classList.toggle("marker", row.marker !== null);
  html.classList.toggle("confirmed", row.confirmed);
  html.classList.toggle("doubtful", row.doubtful);
  // Most confidences lie near 1, and the power spreads them over the colours.
  if (row.confidence !== null) html.style.setProperty("--sureness", String(row.confidence ** 4));
  return html;
}

function side(row: Row, name: Side): HTMLElement {
  return element("div", name, ...row[name].map(text));
}

function text(sentence: string): HTMLElement {
  const html = element("p", "", sentence);
  html.dir = "auto";
  return html;
}

function verdict(row: Row): string {
  if (row.confirmed) return "✓";
  return row.confidence?.toFixed(2) ?? "";
}
