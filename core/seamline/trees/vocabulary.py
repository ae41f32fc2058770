"""Building a vocabulary from datasets, and measuring how much of them one covers."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from seamline.errors import SeamlineError
from seamline.files import StrPath, read_file, read_lines
from seamline.trees.datasets import Records


@dataclass(frozen=True)
class Coverage:
    """How much of some text a vocabulary has words for.

    Attributes:
        tokens: The number of tokens in the text, and `types` that of distinct ones.
        unknown: How often each word occurs that the vocabulary lacks.
    """

    tokens: int
    types: int
    unknown: Counter[str]

    @property
    def token_share(self) -> float:
        """The share of tokens that the vocabulary has, from 0 to 1."""
        return 1 - self.unknown.total() / max(self.tokens, 1)

    @property
    def type_share(self) -> float:
        """The share of distinct words that the vocabulary has, from 0 to 1."""
        return 1 - len(self.unknown) / max(self.types, 1)


def count_words(
    *paths: StrPath, keys: Collection[str] = (), encoding: str = "utf-8"
) -> Counter[str]:
    """How often each token occurs in some datasets: in all their texts, or those under `keys`."""
    counts: Counter[str] = Counter()
    for path in paths:
        file = read_file(path, encoding)
        for text in Records(file.lines(), file.name).texts(keys):
            counts.update(text.split())
    return counts


def build_vocabulary(
    counts: Mapping[str, int], *, min_count: int = 1, max_size: int | None = None
) -> list[str]:
    """The words to list, commonest first. Ties go by code point, so row order does not matter."""
    if max_size is not None and max_size < 1:
        raise SeamlineError(f"a vocabulary cannot have {max_size} words; ask for at least 1")
    words = sorted(word for word, count in counts.items() if count >= min_count)
    words.sort(key=counts.__getitem__, reverse=True)
    return words[:max_size]


def read_vocabulary(path: StrPath, encoding: str = "utf-8") -> list[str]:
    """The words of a `.vocab` file."""
    return list(filter(None, entries(read_lines(path, encoding))))


def entries(lines: Sequence[str]) -> list[str]:
    """The word that the loader takes from each line: its first. Empty for a blank line."""
    return [words[0] if words else "" for words in map(str.split, lines)]


def vocabulary_coverage(counts: Mapping[str, int], vocabulary: Iterable[str]) -> Coverage:
    """How much of the counted text a vocabulary covers. Case and accents count."""
    known = frozenset(vocabulary)
    unknown = Counter({word: count for word, count in counts.items() if word not in known})
    return Coverage(sum(counts.values()), len(counts), unknown)
