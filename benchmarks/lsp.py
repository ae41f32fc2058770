"""A bare LSP client, so that what is timed is the server."""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.harness import SEAMLINE

Message = dict[str, Any]


class Client:
    """Starts a server that pushes its diagnostics, and talks to it one message at a time."""

    def __init__(self) -> None:
        started = time.perf_counter()
        self.process = subprocess.Popen(
            [SEAMLINE, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._sent = 0
        self.request("initialize", capabilities={}, processId=None)
        self.seconds_to_start = time.perf_counter() - started
        self.notify("initialized")

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def notify(self, method: str, **params: Any) -> float:
        """Send a notification; gives the moment at which it had all been written."""
        return self._send({"method": method, "params": params})

    def request(self, method: str, **params: Any) -> Any:
        """Send a request and wait for its result."""
        self._sent += 1
        self._send({"id": self._sent, "method": method, "params": params})
        reply = self.wait(lambda m: m.get("id") == self._sent and "method" not in m)
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def open(self, path: Path, text: str) -> float:
        """Open a document; gives the moment at which the server had all of it."""
        item = {"uri": path.as_uri(), "languageId": "tsv", "version": 0, "text": text}
        return self.notify("textDocument/didOpen", textDocument=item)

    def edit(self, path: Path, version: int, start: Any, end: Any, text: str) -> list[Message]:
        """Replace the text between two (line, character) pairs, and wait for the diagnostics."""
        span = {"start": position(*start), "end": position(*end)}
        self.notify(
            "textDocument/didChange",
            textDocument={"uri": path.as_uri(), "version": version},
            contentChanges=[{"range": span, "text": text}],
        )
        return self.diagnostics(lambda params: params["version"] == version)

    def diagnostics(self, wanted: Callable[[Message], bool] = lambda _: True) -> list[Message]:
        """The next diagnostics that pass a test."""
        method = "textDocument/publishDiagnostics"
        message = self.wait(lambda m: m.get("method") == method and wanted(m["params"]))
        return list(message["params"]["diagnostics"])

    def wait(self, wanted: Callable[[Message], bool]) -> Message:
        """The next message that passes a test. Requests for edits are granted on the way."""
        assert self.process.stdout
        while True:
            size = int(self.process.stdout.readline().split(b":")[1])
            while self.process.stdout.readline().strip():
                pass
            message: Message = json.loads(self.process.stdout.read(size))
            if wanted(message):
                return message
            if "id" in message and "method" in message:
                self._send({"id": message["id"], "result": {"applied": True, "success": True}})

    def megabytes(self) -> float:
        """The server's resident memory now."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) * 1024 / 1e6

    def _send(self, message: Message) -> float:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()
        return time.perf_counter()


def position(line: int, character: int) -> Message:
    """An LSP position."""
    return {"line": line, "character": character}
