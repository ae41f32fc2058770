"""The first stage: which edits suit a character, going by the characters around it.

For each of a set of windows, a tally says which edits the training words had in the same
surroundings. A training word is described with its own counts left out, so the ranker learns how
far each window can be trusted on words that it has not seen.
"""

from typing import NamedTuple

import numpy as np

from seamline.jit import kernel
from seamline.segmentation.segmenter.edits import COPY, EDIT_BITS, RARE
from seamline.segmentation.segmenter.ranker import FEATURE_MASK, LEVELS, UNKNOWN, Choices
from seamline.segmentation.segmenter.strings import Bytes, Floats, Ints, Longs, Strings, mix
from seamline.segmentation.segmenter.tally import KEY_BITS, Tally, seek, share_level, tally

_FAR = 14
_WINDOWS = np.array(
    [
        *[(0, after) for after in (1, 2, 3, 4, _FAR)],
        *[(1, after) for after in (0, 1, 2, 3, 5, _FAR)],
        *[(2, after) for after in (0, 1, 2, 3, _FAR)],
        *[(3, after) for after in (0, 1, 2, 3, _FAR)],
        *[(4, after) for after in (0, 1, 2)],
        *[(6, after) for after in (0, 1)],
        *[(_FAR, after) for after in (0, 1, 2, 3, 5, _FAR)],
    ]
)
"""How many characters each window takes up to and including the edited one, and after it."""
_WINDOW_SHIFT = KEY_BITS - (len(_WINDOWS) - 1).bit_length()
_HASH_MASK = (1 << _WINDOW_SHIFT) - (1 << EDIT_BITS)
"""A key is the window's number, the hash of its characters and the edit, in that order."""
_SHORT_WINDOWS = 24
"""The windows that also get a weight for each edit. The longer ones recur too seldom."""
_NEIGHBOURS = 3
_MAX_OPTIONS = 8
_MIN_VOTE = 0.03

COLUMNS = len(_WINDOWS) + 2 * _NEIGHBOURS + 5
_FEATURES = _SHORT_WINDOWS + 3


class Words(NamedTuple):
    """Words, each with its start mark and a small number for its letter case and its origin."""

    text: Strings
    styles: Bytes


class _Votes(NamedTuple):
    """What the windows around one character say."""

    keys: Longs
    starts: Longs
    totals: Longs
    counts: Ints
    """By edit and window."""
    votes: Floats
    voted: Ints
    """The edits that have votes."""


def count_contexts(words: Strings, edits: Ints) -> Tally:
    """Tally the edits of the training words under every window."""
    return tally(_keys(words, edits, window) for window in range(len(_WINDOWS)))


@kernel
def _keys(words: Strings, edits: Ints, window: int) -> Longs:
    keys = np.empty(len(words.codes), np.int64)
    for row in range(len(words.starts) - 1):
        first = words.starts[row]
        word = words.folded[first : words.starts[row + 1]]
        for at in range(len(word)):
            keys[first + at] = _key(word, at, window) | edits[first + at]
    return keys


@kernel
def _key(word: Ints, at: int, window: int) -> int:
    start, end = at + 1 - _WINDOWS[window, 0], at + 1 + _WINDOWS[window, 1]
    state = int(end > len(word))
    for place in range(max(start, 0), min(end, len(word))):
        state = state * 1_000_003 ^ word[place]
    # Without the `min`, the start mark would share the look-ahead windows of real letters.
    return int(window << _WINDOW_SHIFT | mix(state, min(at, 1)) & _HASH_MASK)


@kernel
def describe_characters(table: Tally, words: Words, own: Ints) -> tuple[Choices, Ints, Longs]:
    """One choice for each character, the edit of each option, and the right options.

    `own` has the true edit of each character of a training word, and is otherwise `UNKNOWN`.
    """
    size = len(own) * _MAX_OPTIONS
    options = np.zeros(len(own) + 1, np.int64)
    right = np.full(len(own), UNKNOWN, np.int64)
    edits, priors = np.empty(size, np.int32), np.empty(size, np.float32)
    levels, features = np.empty((size, COLUMNS), np.uint8), np.empty((size, _FEATURES), np.int32)
    poll = _Votes(
        np.zeros(len(_WINDOWS), np.int64),
        np.zeros(len(_WINDOWS), np.int64),
        np.zeros(len(_WINDOWS), np.int64),
        np.zeros((RARE + 1, len(_WINDOWS)), np.int32),
        np.zeros(RARE + 1, np.float32),
        np.zeros(RARE + 1, np.int32),
    )
    used = 0
    for row in range(len(words.styles)):
        first = words.text.starts[row]
        word = words.text.folded[first : words.text.starts[row + 1]]
        for at in range(len(word)):
            voted = _poll(table, word, at, own[first + at], poll)
            for edit in poll.voted[: _shortlist(poll, voted)]:
                edits[used], priors[used] = edit, np.log(poll.votes[edit])
                letter = words.text.codes[first + at]
                _levels(word, at, words.styles[row], edit, poll, levels[used])
                _features(letter, words.styles[row], edit, poll, features[used])
                if edit == own[first + at]:
                    right[first + at] = used
                used += 1
            options[first + at + 1] = used
            for edit in poll.voted[:voted]:
                poll.votes[edit] = 0
                for window in range(len(_WINDOWS)):
                    poll.counts[edit, window] = 0
    parts = np.arange(used + 1)
    return Choices(options, priors[:used], parts, levels[:used], features[:used]), edits, right


@kernel
def _poll(table: Tally, word: Ints, at: int, own: int, poll: _Votes) -> int:
    """Each window gives an edit count / (total + 1) votes. Return how many edits got any."""
    poll.voted[0], poll.votes[COPY], voted = COPY, _MIN_VOTE, 1
    for window in range(len(_WINDOWS)):
        poll.keys[window] = _key(word, at, window)
    # The look-ups come first and together, so that their cache misses overlap.
    for window in range(len(_WINDOWS)):
        poll.starts[window] = seek(table, poll.keys[window])
    for window in range(len(_WINDOWS)):
        key = poll.keys[window]
        start = end = poll.starts[window]
        total = -1 if own != UNKNOWN else 0
        while table.keys[end] <= key | RARE:
            total += table.counts[end]
            end += 1
        poll.totals[window] = total
        for place in range(start, end):
            edit = table.keys[place] & RARE
            count = table.counts[place] - (edit == own)
            if count > 0 and edit != RARE:
                if poll.votes[edit] == 0:
                    poll.voted[voted] = edit
                    voted += 1
                poll.votes[edit] += count / (total + 1)
                poll.counts[edit, window] = count
    return voted


@kernel
def _shortlist(poll: _Votes, voted: int) -> int:
    """Move the edits with most votes to the front, behind `COPY`, and return how many they are."""
    for place in range(1, min(voted, _MAX_OPTIONS)):
        best = place
        for other in range(place + 1, voted):
            if poll.votes[poll.voted[other]] > poll.votes[poll.voted[best]]:
                best = other
        if poll.votes[poll.voted[best]] < _MIN_VOTE:
            return place
        poll.voted[place], poll.voted[best] = poll.voted[best], poll.voted[place]
    return min(voted, _MAX_OPTIONS)


@kernel
def _levels(word: Ints, at: int, style: int, edit: int, poll: _Votes, out: Bytes) -> None:
    """The evidence of each window, the nearest letters, the edit, the style and the position."""
    for window in range(len(_WINDOWS)):
        level = share_level(poll.counts[edit, window], poll.totals[window])
        out[window] = 2 * level + (edit == COPY)
    for step in range(2 * _NEIGHBOURS + 1):
        place = at + step - _NEIGHBOURS
        out[len(_WINDOWS) + step] = word[place] % LEVELS if 0 <= place < len(word) else 0
    out[-4] = min(edit, LEVELS - 1)
    out[-3] = 2 * style + (edit == COPY)
    out[-2] = min(at, 10)
    out[-1] = min(len(word) - at, 10)


@kernel
def _features(letter: int, style: int, edit: int, poll: _Votes, out: Ints) -> None:
    # Adding the edit, not mixing it in, keeps the weights of common edits in one cache line.
    for window in range(_SHORT_WINDOWS):
        out[window] = (poll.keys[window] >> EDIT_BITS) + window * RARE + edit & FEATURE_MASK
    out[-3] = mix(letter, style) + edit & FEATURE_MASK
    out[-2] = mix(poll.keys[1], style) + edit & FEATURE_MASK
    out[-1] = mix(0, style) + edit & FEATURE_MASK
