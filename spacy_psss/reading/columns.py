"""Which columns hold the text and the rating, judged from the first rows."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import CorpusError
from .cleaning import as_text, clean_text
from .names import is_other_number, is_text_name, rating_rank
from .ratings import parse_rating

Sample = Mapping[str, Sequence[object]]  # each column's first cells, without the empty ones

_WORD = re.compile(r"(?<!\S)[^\w\s]{0,3}[^\W\d_]")
_CLOSE = 0.6  # a column with this share of the wordiest one's words is a candidate too
_CLOSE_IF_NAMED = 0.25


def sample_columns(records: Iterable[Mapping[str, object]]) -> Sample:
    sample: dict[str, list[object]] = {}
    for record in records:
        for name, cell in record.items():
            cells = sample.setdefault(name, [])
            if isinstance(cell, bytes) or as_text(cell).strip():
                cells.append(cell)
    return sample


def named_column(sample: Sample, name: str) -> str:
    """The column that the user means, whatever its letter case and spacing."""
    if name in sample:
        return name
    matches = [column for column in sample if column.casefold().split() == name.casefold().split()]
    if len(matches) != 1:
        raise CorpusError(f"no column is named {name!r}. The columns are {quoted(sample)}.")
    return matches[0]


def find_text_column(sample: Sample, rating_column: str | None) -> str:
    words = {
        name: sum(_count_words(cell) for cell in cells)
        for name, cells in sample.items()
        if name != rating_column
    }
    most = max(words.values(), default=0)
    if not most:
        raise CorpusError(
            f"no column has text in its first rows. The columns are {quoted(sample)}. "
            "Name one with --text-column."
        )
    close = [name for name in words if words[name] >= _CLOSE * most]
    named = [name for name in words if is_text_name(name) and words[name] >= _CLOSE_IF_NAMED * most]
    # An empty "review" column may fill up further down, so a title must not take its place.
    empty = [name for name in words if is_text_name(name) and not sample[name]]
    candidates = [name for name in close if name in named] or close + named + empty
    if len(candidates) > 1:
        raise CorpusError(
            f"the text could be in {quoted(candidates)}. Choose with --text-column, "
            "or repeat it to join columns."
        )
    return candidates[0]


def find_rating_column(sample: Sample) -> str:
    named = [name for name in sample if rating_rank(name)]
    readable = [name for name in named if _holds_ratings(sample[name])]
    # If "Rating" cannot be read, the user must hear of it; another column is no substitute.
    named = readable or [name for name in named if rating_rank(name) == 3]
    best = max(map(rating_rank, named), default=0)
    candidates = [name for name in named if rating_rank(name) == best] or [
        name
        for name, cells in sample.items()
        if not is_other_number(name) and _looks_like_ratings(cells, alone=len(sample) == 2)
    ]
    if len(candidates) > 1:
        raise CorpusError(
            f"the rating could be in {quoted(candidates)}. Choose with --rating-column."
        )
    if not candidates:
        raise CorpusError(
            f"no column looks like a rating. The columns are {quoted(sample)}. "
            "Name one with --rating-column."
        )
    return candidates[0]


def quoted(names: Iterable[str]) -> str:
    shown = [repr(name if len(name) <= 60 else name[:59] + "…") for name in names]
    return ", ".join(shown[:30]) + (f" and {len(shown) - 30} more" if len(shown) > 30 else "")


def _count_words(cell: object) -> int:
    if isinstance(cell, bytes):  # may be an image as well as text
        cell = cell[:5000].decode("ascii") if cell[:5000].isascii() else ""
    return len(_WORD.findall(clean_text(as_text(cell)[:5000])))


def _holds_ratings(cells: Sequence[object]) -> bool:
    return 2 * len(_ratings(cells)) > len(cells)


def _looks_like_ratings(cells: Sequence[object], *, alone: bool) -> bool:
    """Without a telling name, a few small numbers will do, unless they number the rows."""
    values = _ratings(cells)
    if len(values) < 0.8 * len(cells) or len(set(values)) < 2:
        return False
    if len(values) > 2 and all(b - a == 1 for a, b in zip(values, values[1:], strict=False)):
        return False
    if alone:
        return min(values) >= -100 and max(values) <= 100
    return min(values) >= -5 and max(values) <= 10 and len(set(values)) <= 21


def _ratings(cells: Sequence[object]) -> list[float]:
    parsed = (parse_rating(cell) for cell in cells if not isinstance(cell, bytes))
    return [rating.value for rating in parsed if rating]
