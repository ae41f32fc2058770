"""Starting the server. Nothing here is slow to import, so `initialize` is answered at once."""

import logging
import os
from collections.abc import Generator
from typing import Any

from lsprotocol import converters, types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from seamline_server.capabilities import capabilities


class Protocol(LanguageServerProtocol):
    """pygls without its document store, which takes a third of a second to edit a large file."""

    def __init__(self, server: LanguageServer, converter: Any) -> None:
        super().__init__(server, converter)
        for method in (
            types.TEXT_DOCUMENT_DID_OPEN,
            types.TEXT_DOCUMENT_DID_CHANGE,
            types.TEXT_DOCUMENT_DID_CLOSE,
            types.WORKSPACE_EXECUTE_COMMAND,
        ):
            del self.fm.builtin_features[method]

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        self.initialization = params
        encoding = result.capabilities.position_encoding
        self.server_capabilities = capabilities(params.capabilities, encoding)
        return types.InitializeResult(self.server_capabilities, self.server_info)

    def handle_message(self, message: Any) -> None:
        super().handle_message(message)
        if getattr(message, "method", None) == types.INITIALIZE and not self.fm.features:
            from seamline_server.routes import connect

            connect(self._server, self.initialization)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answer a request whose parameters are malformed; pygls would leave the client waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=JsonRpcInvalidParams().to_response_error())
            raise


class Server(LanguageServer):
    def report_server_error(self, error: Exception, source: Any) -> None:
        """A client's bad message is for the log, not for a pop-up."""
        logging.error("%s", error)


def serve() -> None:
    """Speak LSP on standard input and output until the editor leaves."""
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # Its logs repeat whole documents.
    # A copy of the pipe carries the protocol, so that no stray print can corrupt it.
    with os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)
        server = Server(
            "seamline", "", protocol_cls=Protocol, converter_factory=converters.get_converter
        )
        server.start_io(stdout=pipe)
