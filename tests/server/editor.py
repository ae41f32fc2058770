"""A scripted editor on a real `seamline server` process."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pytest_lsp import make_test_lsp_client

CURSOR = "‸"
TIMEOUT = 120


class Buffer:
    """The editor's own copy of a document, kept with plain string operations."""

    def __init__(self, editor, path, text):
        self.editor, self.client = editor, editor.client
        self.path, self.uri, self.text, self.version = path, path.as_uri(), text, 1
        self.id = types.TextDocumentIdentifier(self.uri)
        self.cursor = types.Position(0, 0)

    def position(self, index):
        """The LSP position of an index into the text, or of the first occurrence of a string."""
        index = self.text.index(index) if isinstance(index, str) else index
        lines = re.split(r"\r\n|\r|\n", self.text[:index])
        return types.Position(len(lines) - 1, self.editor.length(lines[-1]))

    def index(self, position):
        starts = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", self.text))]
        index = start = starts[position.line]
        while self.editor.length(self.text[start:index]) < position.character:
            assert self.text[index] not in "\r\n", "a position lies past the end of its line"
            index += 1
        return index

    def under(self, span):
        """The text in a range."""
        return self.text[self.index(span.start) : self.index(span.end)]

    def replace(self, start, end, new):
        """Type `new` over `text[start:end]`."""
        span = types.Range(self.position(start), self.position(end))
        self.text = self.text[:start] + new + self.text[end:]
        self.version += 1
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri),
                [types.TextDocumentContentChangePartial(span, new)],
            )
        )

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    async def diagnostics(self, until=lambda found: True):
        """The diagnostics for the current text, once they pass a test."""
        async with asyncio.timeout(TIMEOUT):
            while True:
                if self.editor.pulls:
                    params = types.DocumentDiagnosticParams(self.id)
                    found = (await self.client.text_document_diagnostic_async(params)).items
                else:
                    version, found = self.editor.published.get(self.uri, (None, None))
                    found = found if version == self.version else None
                if found is not None and until(found):
                    return list(found)
                await asyncio.sleep(0.005)

    async def findings(self, until=lambda found: True):
        """The diagnostics as (rule, underlined text)."""
        return [(d.code, self.under(d.range)) for d in await self.diagnostics(until)]

    async def hover(self, at=None):
        """The hover's Markdown at the cursor, or at an index or string."""
        position = self.cursor if at is None else self.position(at)
        hover = await self.client.text_document_hover_async(types.HoverParams(self.id, position))
        return hover and hover.contents.value

    async def actions(self, at=None, to=None, only=None):
        """The code actions by title."""
        start = self.cursor if at is None else self.position(at)
        span = types.Range(start, start if to is None else self.position(to))
        params = types.CodeActionParams(self.id, span, types.CodeActionContext([], only))
        return {a.title: a for a in await self.client.text_document_code_action_async(params) or ()}

    async def act(self, title, **where):
        """Run the one code action whose title starts so."""
        actions = await self.actions(**where)
        chosen = [action for name, action in actions.items() if name.startswith(title)]
        assert len(chosen) == 1, list(actions)
        if chosen[0].edit:
            assert self.editor.apply(chosen[0].edit)
        if command := chosen[0].command:
            return await self.editor.command(command.command, **command.arguments[0])
        return None


class Editor:
    """Opens files in a folder. `answers` are given in turn to the server's questions."""

    def __init__(self, folder, encoding, pulls):
        self.folder, self.encoding, self.pulls = folder, encoding, pulls
        self.client = make_test_lsp_client()
        # lsprotocol would read a code action that has a command as a bare command.
        converter = self.client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction,
            lambda data, _: converter.structure(data, types.CodeAction),
        )
        self.buffers, self.published, self.kinds = {}, {}, {}
        self.questions, self.answers = [], []

        def ask(params):
            self.questions.append(params)
            answer = self.answers.pop(0)
            return next((a for a in params.actions if answer and answer in a.title), None)

        self.client.protocol.fm.features.update(
            {
                types.WORKSPACE_APPLY_EDIT: lambda params: types.ApplyWorkspaceEditResult(
                    self.apply(params.edit)
                ),
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: lambda params: self.published.update(
                    {params.uri: (params.version, params.diagnostics)}
                ),
                types.WINDOW_SHOW_MESSAGE_REQUEST: ask,
                "seamline/status": lambda params: self.kinds.update({params.uri: params.kind}),
            }
        )

    @property
    def messages(self):
        return [message.message for message in self.client.messages]

    def length(self, text):
        return (
            len(text.encode("utf-8"))
            if self.encoding == "utf-8"
            else len(text.encode("utf-16-le")) // 2
        )

    def open(self, name, text=None):
        """Open a file from disk or, unsaved, with a text in which CURSOR may mark the cursor."""
        path = self.folder / name
        text = path.read_bytes().decode() if text is None else text
        buffer = self.buffers[path.as_uri()] = Buffer(self, path, text.replace(CURSOR, ""))
        buffer.cursor = buffer.position(max(text.find(CURSOR), 0))
        item = types.TextDocumentItem(buffer.uri, "plaintext", buffer.version, buffer.text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return buffer

    def apply(self, edit):
        """Apply a workspace edit, unless it is for another version."""
        for change in edit.document_changes:
            buffer = self.buffers[change.text_document.uri]
            if change.text_document.version != buffer.version:
                return False
            spans = [
                (buffer.index(e.range.start), buffer.index(e.range.end), e.new_text)
                for e in change.edits
            ]
            for span in sorted(spans, reverse=True):
                buffer.replace(*span)
        return True

    async def command(self, name, **arguments):
        params = types.ExecuteCommandParams(name, [arguments])
        return await self.client.workspace_execute_command_async(params)

    async def request(self, method, **params):
        return await self.client.protocol.send_request_async(method, params)

    async def until(self, condition):
        """Wait for a condition to hold, and give its value."""
        async with asyncio.timeout(TIMEOUT):
            while not (value := condition()):
                await asyncio.sleep(0.01)
        return value


@asynccontextmanager
async def start_editor(folder, encoding="utf-16", pulls=False, refreshes=True):
    editor = Editor(folder, encoding, pulls)
    await editor.client.start_io(sys.executable, "-P", "-m", "seamline_cli", "server", cwd=folder)
    capabilities = types.ClientCapabilities(
        general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        text_document=types.TextDocumentClientCapabilities(
            diagnostic=types.DiagnosticClientCapabilities() if pulls else None,
            publish_diagnostics=types.PublishDiagnosticsClientCapabilities(),
        ),
        workspace=types.WorkspaceClientCapabilities(
            apply_edit=True,
            diagnostics=types.DiagnosticWorkspaceClientCapabilities(refresh_support=refreshes),
        ),
        window=types.WindowClientCapabilities(
            work_done_progress=True, show_document=types.ShowDocumentClientCapabilities(True)
        ),
    )
    editor.initialized = await editor.client.initialize_session(
        types.InitializeParams(
            capabilities, root_uri=folder.as_uri(), initialization_options={"status": True}
        )
    )
    try:
        yield editor
    finally:
        await editor.client.shutdown_session()
        await editor.client.stop()
