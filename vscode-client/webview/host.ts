// Calls from the review page to the extension.

import type { FromPage, PageCalls, ToPage } from "../src/protocol";

type Reply = Extract<ToPage, { type: "reply" }>;

const vscode = acquireVsCodeApi();
const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;

export async function call<M extends keyof PageCalls>(
  method: M,
  argument: Parameters<PageCalls[M]>[0],
): Promise<Awaited<ReturnType<PageCalls[M]>>> {
  const request: FromPage = { id: ++lastId, method, argument };
  const reply = await new Promise<Reply>((resolve) => {
    waiting.set(request.id, resolve);
    vscode.postMessage(request);
  });
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.result as Awaited<ReturnType<PageCalls[M]>>;
}

/** Starts listening to the extension. `onChange` runs whenever the document may have changed. */
export function listen(onChange: () => void): void {
  window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
    if (data.type === "changed") {
      onChange();
    } else {
      waiting.get(data.id)?.(data);
      waiting.delete(data.id);
    }
  });
}
