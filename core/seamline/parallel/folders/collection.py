"""Two folders whose files translate each other."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from seamline.errors import SeamlineError
from seamline.files import read_file
from seamline.parallel.corpus import Corpus
from seamline.parallel.folders.work import Document
from seamline.parallel.formats.catalog import SUFFIXES, Format
from seamline.parallel.languages import Languages, languages_of
from seamline.parallel.listing import by_stem, list_files
from seamline.parallel.splitting import Split
from seamline.parallel.writing import output_paths


class Collection:
    """Files pair up by relative path or else, as `a.en` and `a.de` do, by stem."""

    def __init__(
        self, source: Path, target: Path, format: Format, languages: Languages, encoding: str
    ) -> None:
        self.source, self.target = source, target
        self._format, self._encoding = format, encoding
        self._languages = languages_of(source.absolute(), target.absolute(), languages)
        sources, targets = list_files(source), set(list_files(target))
        left = by_stem(name for name in sources if name not in targets)
        right = by_stem(sorted(targets.difference(sources)))
        self._renamed = {name: right[key] for key, name in left.items() if key in right}
        self.names = by_stem(name for name in sources if name in targets or name in self._renamed)
        """The relative path of each paired source file, by the stem of its result."""
        self.unpaired = [
            f"{folder / name}: no file in {other} goes with it"
            for folder, other, names, partners in (
                (source, target, left, right),
                (target, source, right, left),
            )
            for key, name in names.items()
            if key not in partners
        ]

    def holds(self, path: Path) -> bool:
        """Whether a path is one of the two folders, or lies in one."""
        real = path.resolve()
        return any(real.is_relative_to(side.resolve()) for side in (self.source, self.target))

    def read(self, stem: str) -> Document:
        """Read one pair of files."""
        name = self.names[stem]
        source, target = self.source / name, self.target / self._renamed.get(name, name)
        for path in (source, target):
            if not path.is_file():  # Opening a pipe would wait for ever.
                raise SeamlineError(f"{path}: cannot read: not a regular file")
        languages = self._languages
        if name in self._renamed:
            languages = languages_of(source, target, languages)
        outputs = output_paths(stem + SUFFIXES[self._format], self._format, languages)
        return Document(
            read_file(source, self._encoding),
            read_file(target, self._encoding),
            languages,
            [output.as_posix() for output in outputs],
        )

    def sample(self, split: Split | None) -> Iterator[Corpus]:
        """Each readable pair, in a fixed order that is spread over the whole."""
        for stem in sorted(self.names, key=lambda stem: zlib.crc32(os.fsencode(stem))):
            with suppress(SeamlineError):  # It is reported when its turn to be aligned comes.
                yield self.read(stem).corpus(split)
