"""The rules' documentation, written from their definitions."""

from seamline.checking.registry import rule_named, rules
from seamline.checking.rule import FileRule, RowRule


def explain_rule(name: str) -> str:
    """One rule's page, as Markdown."""
    rule = rule_named(name)
    example = rule.example
    saved = "" if example.encoding == "utf-8" else f", saved as {example.encoding.upper()}"
    parts = [
        f"## {rule.name}",
        f"{_default(rule).capitalize()}, in {', '.join(rule.kinds)}.",
        rule.explanation,
        *(f"Given `{name}`:\n\n{_shown(text)}" for name, text in example.beside.items()),
        f"Bad, in `{example.name}`{saved}:\n\n{_shown(example.bad)}",
        f"Good:\n\n{_shown(example.good)}",
    ]
    return "\n\n".join(parts) + "\n"


def list_rules() -> str:
    """One line for each rule."""
    width = max(len(rule.name) for rule in rules())
    return "".join(f"{r.name:{width}}  {_default(r):16}  {r.summary}\n" for r in rules())


def rules_page() -> str:
    """The text of `docs/rules.md`."""
    index = [
        f"| [{rule.name}](#{rule.name}) | {_default(rule)} | {', '.join(rule.kinds)} |"
        for rule in rules()
    ]
    head = [
        "# Rules\n",
        "<!-- Written by `make docs` from the rules' definitions. -->\n",
        "`seamline rule NAME` prints one rule. [Settings](settings.md) turn rules on and off, and",
        "change their severity. In the examples, `⇥` is a tab.\n",
        "| Rule | Default | Kinds |\n|---|---|---|",
    ]
    return "\n".join([*head, *index, "", *(explain_rule(rule.name) for rule in rules())])


def _default(rule: RowRule | FileRule) -> str:
    return f"opt-in {rule.severity}" if rule.opt_in else rule.severity


def _shown(text: str, most_lines: int = 8) -> str:
    lines = text.replace("\t", "⇥").removesuffix("\n").split("\n")
    if len(lines) > most_lines:
        lines = [*lines[: most_lines // 2], "…", *lines[-most_lines // 2 :]]
    visible = (
        "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in line) for line in lines
    )
    return "```text\n" + "\n".join(visible) + "\n```"
