"""Small texts in which «guillemets» mark what a finding must underline."""

import re

import seamline

WORDS = "eng.word.dev.tsv"
SENTENCES = "eng.sentence.dev.tsv"


def unmarked(text):
    return re.sub("[«»]", "", text)


def assert_finds(marked, *rules, name=WORDS, **options):
    """The text has just these findings, in order, each on its marked characters."""
    findings = seamline.check_text(unmarked(marked), name, **options).findings
    assert [finding.rule for finding in findings] == list(rules), findings
    lines = unmarked(marked).split("\n")
    for finding in reversed(findings):
        line, start, end = lines[finding.line], finding.start, finding.end
        lines[finding.line] = f"{line[:start]}«{line[start:end]}»{line[end:]}"
    assert "\n".join(lines) == marked
    return findings


def fixed(text, name=WORDS, unsafe=False):
    """The text after `--fix`."""
    result = seamline.check_text(text, name, fix=True, unsafe_fixes=unsafe)
    return text if result.fixed is None else result.fixed
