// What the server says beyond standard LSP, and what the review page and the extension exchange.

export type Side = "source" | "target";

export type Action =
  "moveUp" | "moveDown" | "merge" | "split" | "confirm" | "confirmAbove" | "realign";

export interface Row {
  line: number;
  marker: string | null;
  source: string[];
  target: string[];
  confidence: number | null;
  confirmed: boolean;
  doubtful: boolean;
  /** What speaks against a doubtful row, or what is wrong with a malformed one. */
  doubts: string[];
}

export interface Rows {
  version: number;
  lineCount: number;
  rows: Row[];
}

export interface Overview {
  version: number;
  /** One a line: 1 when confirmed, null for a marker. */
  confidences: (number | null)[];
  doubtful: number[];
}

export interface Partners {
  /** Best first. */
  candidates: string[];
  /** The candidates whose names make them the source side. */
  sources: string[];
}

/** What the review page can ask of the extension. */
export interface PageCalls {
  rows(range: { start: number; end: number }): Promise<Rows>;
  overview(nothing: null): Promise<Overview>;
  edit(edit: { action: Action; line: number; side: Side; version: number }): Promise<unknown>;
  export(nothing: null): Promise<unknown>;
  showText(line: number): Promise<unknown>;
}

export interface FromPage {
  id: number;
  method: keyof PageCalls;
  argument: unknown;
}

export type ToPage =
  { type: "reply"; id: number; result?: unknown; error?: string } | { type: "changed" };
