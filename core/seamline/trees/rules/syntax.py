"""Rules about lines that are no JSON object."""

import json
import re
from collections.abc import Iterator

from seamline.checking.block import Block, Mask
from seamline.checking.findings import Fault, Fix
from seamline.checking.rule import Fold, Stage, most_rows, row_rule
from seamline.text import describe, quoted
from seamline.trees.members import load_object
from seamline.trees.records import Layout, Record
from seamline.trees.rules.shared import HABIT, TREES, example, record
from seamline.trees.screens import suspects

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_PYTHON_TOKEN = re.compile(rf"u?{_STRING}|u?'(?:[^'\\]++|\\.)*+'?|\b(?:True|False|None)\b")
_PYTHON_ESCAPE = re.compile(r"""\\x[0-9a-fA-F]{2}|\\U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4}|\\.|\"""")
_JSON_WORDS = {"True": "true", "False": "false", "None": "null"}
_CULPRIT = re.compile(rf"{_STRING}|[\w.+-]+|.")
_EXPECTED = {
    "Expecting value": "a value",
    "Expecting ',' delimiter": "a comma or “}”",
    "Expecting ':' delimiter": "a colon",
    "Expecting property name enclosed in double quotes": "a key in double quotes",
}


def _unreadable(block: Block[Layout]) -> Mask:
    return suspects(block).unreadable


@row_rule(
    "not-json-lines",
    "error",
    kinds=TREES,
    stage=Stage.SHAPE,
    screen=_unreadable,
    fold=Fold("This affects {rows}."),
    example=example(f"[\n{record()},\n{record(label='2')}\n]", f"{record()}\n{record(label='2')}"),
)
def not_json_lines(row: Record) -> Iterator[Fault]:
    """The file is one JSON array, or its records are spread over several lines.

    Despite the `.json` in its name, a dataset is JSON Lines: one whole object on each line, with
    nothing between them. Where each line holds a record already, the fix drops the brackets and
    commas. It is unsafe, because it deletes lines.
    """
    if row.layout.form == "lines" or row.fields is not None:
        return
    message = "The file is one JSON document, but the loader reads one record a line"
    fix = None
    if row.layout.form == "array":
        bare = row.text.strip().removeprefix("[").removesuffix("]").strip().removesuffix(",")
        if not bare or load_object(bare) is not None:
            fix = Fix("Drop the array's brackets and commas", bare or None, safe=False)
        message += ", with no array around them."
    else:
        message += "; `jq -c '.[]'` rewrites an array so, and `jq -c .` indented records."
    start = len(row.text) - len(row.text.lstrip())
    yield Fault(start, start + 1, message, fix)


@row_rule(
    "python-dict",
    "error",
    kinds=TREES,
    stage=Stage.SHAPE,
    screen=_unreadable,
    fold=Fold(when=most_rows),
    example=example(record().replace('"', "'")),
)
def python_dict(row: Record) -> Iterator[Fault]:
    """A record was printed as a Python dict, with single quotes or `None`.

    The loader crashes on it. Write records with `json.dumps`, not `print` or `str`.
    """
    if row.fields is not None:
        return
    mended = _PYTHON_TOKEN.sub(_as_json, row.text)
    if mended != row.text and load_object(mended) is not None:
        token = next(t for t in _PYTHON_TOKEN.finditer(row.text) if _as_json(t) != t[0])
        message = "The record is a Python dict; JSON has double quotes, and true, false and null."
        yield Fault(*token.span(), message, Fix("Rewrite the record as JSON", mended, safe=True))


def _as_json(token: re.Match[str]) -> str:
    text = token[0].removeprefix("u")
    if text in _JSON_WORDS or len(text) < 2 or text[0] != text[-1]:
        return _JSON_WORDS.get(text, text)
    return '"' + _PYTHON_ESCAPE.sub(_as_json_escape, text[1:-1]) + '"'


def _as_json_escape(escape: re.Match[str]) -> str:
    if len(escape[0]) > 2:
        return json.dumps(chr(int(escape[0][2:], 16)))[1:-1]
    return {'"': '\\"', "\\'": "'"}.get(escape[0], escape[0])


@row_rule(
    "invalid-json",
    "error",
    kinds=TREES,
    stage=Stage.SHAPE,
    screen=_unreadable,
    fold=HABIT,
    example=example(record().replace("}", ",}")),
)
def invalid_json(row: Record) -> Iterator[Fault]:
    """A line is not a JSON object, so the loader crashes on it.

    Deleting a stray comma and escaping a tab are safe fixes. Adding a comma, a brace or a
    backslash is a guess.
    """
    if row.fields is not None:
        return
    text = row.text
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        fault = _explain(text, error)
        mends = fault.fix and load_object(fault.fix.row or "") is not None
        yield fault if mends else fault._replace(fix=None)
    except RecursionError:
        yield Fault(0, len(text), "The line is nested too deeply to be read; a record is flat.")
    except ValueError:
        digits = max(re.finditer(rf"{_STRING}|([0-9]+)", text), key=lambda m: len(m[1] or ""))
        yield Fault(*digits.span(), f"A number of {len(digits[0]):,} digits is too long to read.")
    else:
        yield Fault(0, len(text), 'The line is no JSON object; a record is {"key": value, …}.')


def _explain(text: str, error: json.JSONDecodeError) -> Fault:
    at = error.pos
    before, after = text[:at].rstrip(), text[at:].rstrip()
    if error.msg.startswith("Unterminated"):
        return Fault(at, len(text), "This string has no closing quote; was the line cut short?")
    if error.msg.startswith("Invalid control"):
        fix = Fix("Escape it", text[:at] + json.dumps(text[at])[1:-1] + text[at + 1 :], safe=True)
        name = "A tab" if text[at] == "\t" else describe(text[at])
        return Fault(at, at + 1, f"{name} must be escaped in a JSON string.", fix)
    if error.msg.startswith("Invalid \\"):
        at = text.rfind("\\", 0, at + 1)
        fix = Fix("Double the backslash", text[:at] + "\\" + text[at:], safe=False)
        message = "This backslash starts no JSON escape; a literal one is written twice."
        return Fault(at, min(at + 2, len(text)), message, fix)
    if before.endswith(",") and after[:1] in ("}", "]", ","):
        return _stray(text, len(before) - 1, "No member follows this comma")
    if re.match(r",\s*[}\]]", after) or (error.msg == "Extra data" and after == ","):
        return _stray(text, at, "JSON Lines has no comma here")
    if not after:
        fix = Fix("Close the record", before + "}", safe=False)
        message = "The line ends before the record does; a “}” or more is missing."
        return Fault(max(len(before) - 1, 0), len(before), message, fix)
    if not text[at].isprintable():
        return _stray(text, at, f"{describe(text[at])} is not JSON")
    if error.msg == "Extra data":
        return Fault(at, at + len(after), "The record ends before this; put one on each line.")
    return _unexpected(text, error)


def _stray(text: str, at: int, cause: str) -> Fault:
    fix = Fix("Delete it", text[:at] + text[at + 1 :], safe=True)
    return Fault(at, at + 1, f"{cause}; delete it.", fix)


def _unexpected(text: str, error: json.JSONDecodeError) -> Fault:
    at = error.pos
    culprit = _CULPRIT.match(text, at)
    end = culprit.end() if culprit else at + 1
    expected = _EXPECTED.get(error.msg, "something else") if text[:at].strip() else "“{”"
    message = f"Expected {expected}, not {quoted(text[at:end])}."
    if "','" not in error.msg:
        return Fault(at, end, message)
    gap = len(text[:at].rstrip())
    if text[at] != '"' and text[gap - 1] == '"':
        return Fault(gap - 1, gap, 'This quote ends the string; inside one, write it as \\".')
    return Fault(at, end, message, Fix("Add a comma", f"{text[:gap]},{text[gap:]}", safe=False))
