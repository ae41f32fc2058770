"""`seamline rule`."""

from typing import Annotated

import typer

from seamline_cli.console import emit


def _complete(start: str) -> list[str]:
    from seamline.checking.registry import rules

    return [rule.name for rule in rules() if rule.name.startswith(start)]


def rule(
    name: Annotated[
        str | None, typer.Argument(help="A rule's name.", autocompletion=_complete)
    ] = None,
    markdown: Annotated[
        bool, typer.Option("--all", help="Explain every rule, as one Markdown page.")
    ] = False,
) -> None:
    """List the rules, or explain one.

    \b
    Example:
      seamline rule extra-space
    """
    from seamline.checking.manual import explain_rule, list_rules, rules_page

    emit(explain_rule(name) if name else rules_page() if markdown else list_rules())
