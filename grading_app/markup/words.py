"""The words in which two texts differ."""

import re
from collections import Counter, defaultdict

from grading_app.markup.plain import EMPTY, escaped, plain_block, printable

# Indentation counts as a word. So does each punctuation mark, and each character of scripts that use no spaces.
_WORD = re.compile(r"(^[ \t]+|[^\s!-/:-@\[-^`{-~\u2010-\u2027\u3000-\u9fff\uff00-\uffef]+|\S)", re.MULTILINE)
_MOST_PAIRS = 15_000**2  # alignment holds a bit for each pair of words
_LONGEST = 1_000_000


def difference(left: str, right: str) -> tuple[str, str]:
    """Each text as HTML, with the words that the other lacks in `<mark>`. Swapping the texts only swaps the results.

    Past about 15,000 words a side, order is ignored. Past a million characters the rest is left unmarked.
    """
    if left > right:  # several alignments can be equally good, and the choice must not depend on the side
        return difference(right, left)[::-1]
    left, right = printable(left), printable(right)
    first, second = _WORD.split(left[:_LONGEST]), _WORD.split(right[:_LONGEST])
    in_first, in_second = _shared(first[1::2], second[1::2])
    return _marked(first, in_first, left[_LONGEST:]), _marked(second, in_second, right[_LONGEST:])


def _shared(first: list[str], second: list[str]) -> tuple[set[int], set[int]]:
    if len(first) * len(second) > _MOST_PAIRS:
        return _also_in(first, second), _also_in(second, first)
    if len(first) > len(second):
        return _aligned(second, first)[::-1]
    return _aligned(first, second)


def _aligned(first: list[str], second: list[str]) -> tuple[set[int], set[int]]:
    """The positions of a longest common subsequence, by the bit-vector method of Crochemore and others (2001).

    difflib takes cubic time on repetitive text. Here bit i of row j is clear where the first text's word i lengthens
    the subsequence shared with the second's first j words.
    """
    places: defaultdict[str, int] = defaultdict(int)
    for index, word in enumerate(first):
        places[word] |= 1 << index
    full = (1 << len(first)) - 1
    rows = [full]
    for word in second:
        matches = rows[-1] & places.get(word, 0)
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & full)
    in_first, in_second = set(), set()
    i, j = len(first), len(second)
    while i and j:
        if first[i - 1] == second[j - 1]:
            i, j = i - 1, j - 1
            in_first.add(i)
            in_second.add(j)
        elif rows[j] >> (i - 1) & 1:
            i -= 1
        else:
            j -= 1
    return in_first, in_second


def _also_in(words: list[str], others: list[str]) -> set[int]:
    remaining, shared = Counter(others), set()
    for index, word in enumerate(words):
        if remaining[word]:
            remaining[word] -= 1
            shared.add(index)
    return shared


def _marked(pieces: list[str], shared: set[int], rest: str) -> str:
    """`pieces` alternates the space between words with the words."""
    parts, is_open = [], False
    for index, (space, word) in enumerate(zip(pieces[::2], pieces[1::2], strict=False)):
        differs = index not in shared
        if is_open and (not differs or "\n" in space):
            parts.append("</mark>")
            is_open = False
        parts += [space, "<mark>" if differs and not is_open else "", escaped(word)]
        is_open = differs
    parts += ["</mark>" if is_open else "", pieces[-1], escaped(rest)]
    return plain_block("".join(parts)) if "".join(pieces).strip() or rest else EMPTY
