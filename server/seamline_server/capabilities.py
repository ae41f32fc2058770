"""What the server tells a client it can do. The features are imported only after this is sent."""

from lsprotocol import types

COMMANDS = (
    "seamline.accept",
    "seamline.align",
    "seamline.export",
    "seamline.fill",
    "seamline.fixAll",
    "seamline.review",
    "seamline.score",
    "seamline.setKind",
)
TOKEN_TYPES = ("variable", "property", "operator", "enumMember")
"""Semantic tokens: a first morpheme, a later morpheme, a marker and a category."""


def capabilities(
    client: types.ClientCapabilities, encoding: str | None
) -> types.ServerCapabilities:
    """Diagnostics are offered for pulling to a client that can pull; the others get pushes."""
    kinds = types.CodeActionKind
    pulls = client.text_document is not None and client.text_document.diagnostic is not None
    return types.ServerCapabilities(
        position_encoding=encoding,
        text_document_sync=types.TextDocumentSyncOptions(
            open_close=True, change=types.TextDocumentSyncKind.Incremental, save=True
        ),
        diagnostic_provider=types.DiagnosticOptions(True, False, "seamline") if pulls else None,
        hover_provider=True,
        code_action_provider=types.CodeActionOptions(
            [kinds.QuickFix, kinds.Refactor, kinds.RefactorRewrite, kinds.SourceFixAll]
        ),
        completion_provider=types.CompletionOptions(trigger_characters=["\t", "@"]),
        definition_provider=True,
        references_provider=True,
        document_highlight_provider=True,
        semantic_tokens_provider=types.SemanticTokensOptions(
            types.SemanticTokensLegend(TOKEN_TYPES, []), range=True
        ),
        execute_command_provider=types.ExecuteCommandOptions(COMMANDS),
    )
