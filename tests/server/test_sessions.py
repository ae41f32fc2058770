"""Random sessions on a real server. `SEAMLINE_SESSION_EDITS` makes them longer."""

import asyncio
import os
import random
import signal
from contextlib import suppress
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams, JsonRpcRequestCancelled

import seamline
from seamline_server.capabilities import COMMANDS
from tests.core.checking.texts import DEBRIS, example_rows
from tests.server.editor import start_editor

EDITS = int(os.environ.get("SEAMLINE_SESSION_EDITS", 300))
NAMES = {
    "words": "eng.word.dev.tsv",
    "sentences": "eng.sentence.dev.tsv",
    "trees": "sst_dev.json",
    "vocab": "sst.vocab",
    "review": "pair.review.tsv",
}
POSITIONAL = ["hover", "definition", "documentHighlight", "references", "completion"]


def children(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def is_running(pid):
    with suppress(OSError):
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    return False


async def ask_anything(editor, buffer, chance):
    """A request at any position, in or past the text, on this or an unknown document."""
    uri = chance.choice([buffer.uri] * 9 + ["file:///unknown.tsv"])
    at = types.Position(chance.randrange(buffer.text.count("\n") + 3), chance.randrange(60))
    document, span = types.TextDocumentIdentifier(uri), types.Range(at, at)
    method = f"textDocument/{chance.choice(POSITIONAL)}"
    extra = {"context": types.ReferenceContext(True)} if "references" in method else {}
    params = types.METHOD_TO_TYPES[method][2](text_document=document, position=at, **extra)
    method, params = chance.choice(
        [
            (method, params),
            (
                "textDocument/codeAction",
                types.CodeActionParams(document, span, types.CodeActionContext([])),
            ),
            ("textDocument/semanticTokens/range", types.SemanticTokensRangeParams(document, span)),
            (
                "workspace/executeCommand",
                types.ExecuteCommandParams(chance.choice(COMMANDS), [{"uri": 7}]),
            ),
        ]
    )
    name = str(chance.random())
    reply = editor.client.protocol.send_request_async(method, params, msg_id=name)
    if chance.random() < 0.1:
        editor.client.cancel_request(types.CancelParams(name))
    with suppress(JsonRpcInvalidParams, JsonRpcRequestCancelled):
        await asyncio.wait_for(reply, 300)


async def test_a_random_session_ends_with_the_findings_of_a_fresh_check(any_editor):
    chance, editor = random.Random(any_editor.encoding), any_editor
    rows = {kind: example_rows(kind) for kind in NAMES}
    for _ in range(EDITS // 30):
        kind = chance.choice(list(NAMES))
        buffer = editor.open(NAMES[kind], "\n".join(chance.choices(rows[kind], k=12)))
        for _ in range(30):
            start = chance.randint(0, len(buffer.text))
            end = min(len(buffer.text), start + chance.choice([0, 0, 1, 7, 90]))
            buffer.version -= chance.random() < 0.02  # A stale version.
            buffer.replace(start, end, chance.choice(["", "\n", *DEBRIS, *rows[kind]]))
            if chance.random() < 0.2:
                await ask_anything(editor, buffer, chance)
        buffer.replace(0, 0, "")
        try:
            fresh = seamline.check_text(buffer.text, buffer.path).findings
        except seamline.SeamlineError:
            fresh = []
        expected = [(f.line, f.rule, f.message, f.text[f.start : f.end]) for f in fresh]

        def shown(found, buffer=buffer):
            return [(d.range.start.line, d.code, d.message, buffer.under(d.range)) for d in found]

        with suppress(TimeoutError):  # Slow rules are pushed once the typing pauses.
            await buffer.diagnostics(lambda found, expected=expected: shown(found) == expected)
        assert shown(await buffer.diagnostics()) == expected
        buffer.close()
        editor.published.clear()
        await buffer.hover()


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds processes through /proc")
async def test_the_server_outlives_a_worker_and_no_worker_outlives_the_server(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('shadowed')")
    for name in ("a.en", "a.de"):
        (tmp_path / name).write_text("One sentence here.\nAnd another one.\n")
    pair = {"source": (tmp_path / "a.en").as_uri(), "target": (tmp_path / "a.de").as_uri()}
    async with start_editor(tmp_path) as editor:
        server = editor.client._server.pid
        assert await editor.command("seamline.align", method="length", format="beads", **pair)
        for worker in children(server):
            if b"spawn_main" in Path(f"/proc/{worker}/cmdline").read_bytes():
                os.kill(worker, signal.SIGKILL)
                await editor.until(lambda worker=worker: not is_running(worker))
        assert await editor.command("seamline.align", method="length", format="beads", **pair)
        workers = children(server)
        editor.client.shutdown_session = lambda: asyncio.sleep(0)
        os.kill(server, signal.SIGKILL)
        assert workers and await editor.until(lambda: not any(map(is_running, workers)))
