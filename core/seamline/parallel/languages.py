"""The language that a path names: `news.de`, `news.pt-BR.txt`, `news_ja.txt`, `en/news.txt`."""

import re
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.files import StrPath, plain_name
from seamline.text import quoted

Languages = tuple[str | None, str | None]
"""The tags of the source and the target language, where they are known."""

_TWO_LETTERS = """
aa ab af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv dz
ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie ig
ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv mg
mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm rn
ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts tt
tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
_THREE_LETTERS = """
ara:ar arb:ar ben:bn bul:bg ces:cs cmn:zh dan:da deu:de ell:el eng:en est:et eus:eu fas:fa fin:fi
fra:fr heb:he hin:hi hrv:hr hun:hu ind:id isl:is ita:it jpn:ja kor:ko lav:lv lit:lt nld:nl nob:nb
pol:pl por:pt ron:ro rus:ru slk:sk slv:sl spa:es srp:sr swa:sw swe:sv tam:ta tha:th tur:tr ukr:uk
urd:ur vie:vi zho:zh
"""
_TAGS = {code: code for code in _TWO_LETTERS.split()} | {
    entry[:3]: entry[4:] for entry in _THREE_LETTERS.split()
}
_SCRIPTS = "latn|cyrl|arab|hans|hant|deva|jpan|hang|kore|grek|hebr|thai|beng"
_WITH_VARIANT = re.compile(rf"([a-z]{{2,3}})(?:[-_](?:([a-z]{{2}})|({_SCRIPTS})))?")
_ANY_TAG = re.compile(r"[A-Za-z]{1,8}(?:[-_][A-Za-z0-9]{1,8})*")


def languages_of(source: StrPath, target: StrPath, given: Languages = (None, None)) -> Languages:
    """The languages `given`, or else those named by the last part in which two paths differ."""
    source_parts, target_parts = _parts(source), _parts(target)
    named: Languages = (None, None)
    for left, right in zip(reversed(source_parts), reversed(target_parts), strict=False):
        if left != right:
            tags = language_tag(left), language_tag(right)
            named = tags if all(tags) and tags[0] != tags[1] else named
            break
    return checked_tag(given[0]) or named[0], checked_tag(given[1]) or named[1]


def checked_tag(tag: str | None) -> str | None:
    """A language tag that a user gave, safe to put in a file name or in XML."""
    if tag is not None and not _ANY_TAG.fullmatch(tag):
        raise SeamlineError(f"{quoted(tag)} is no language tag; write it like en, ja or pt-BR")
    return tag and tag.replace("_", "-")


def _parts(path: StrPath) -> list[str]:
    return [Path(path).absolute().parent.name.lower(), *plain_name(path).split(".")]


def language_tag(part: str) -> str | None:
    """The tag that one lower-case part of a name is, or ends in."""
    for candidate in (part, re.split("[-_ ]", part)[-1]):
        match = _WITH_VARIANT.fullmatch(candidate)
        if match and match[1] in _TAGS:
            variant = match[2].upper() if match[2] else (match[3] or "").title()
            return "-".join(filter(None, (_TAGS[match[1]], variant)))
    return None
