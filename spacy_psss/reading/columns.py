"""Which columns hold the text and the rating, judged from the first rows."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..errors import CorpusError
from .cleaning import as_text, clean_text
from .files import SUBHEADING, Row
from .names import names_text, rating_rank, same_name, side, text_weight
from .ratings import parse_rating

_WORD = re.compile(r"(?<!\S)(?![AP]M\b)[^\w\s]{0,3}[^\W\d_]")
_CLOSE = 0.5  # a column with this share of the wordiest one's words is a candidate too
_SAMPLED_CHARACTERS = 5000


class Column(NamedTuple):
    """A column's name, what further header rows say of it, and its first cells that are filled."""

    name: str
    captions: list[str]
    cells: list[str]

    @property
    def heading(self) -> str:
        return " ".join([self.name, *self.captions[:1]])

    @property
    def ratings(self) -> list[float]:
        return [rating.value for rating in map(parse_rating, self.cells) if rating]


def sample_columns(rows: Sequence[Row]) -> list[Column]:
    columns: dict[str, Column] = {}
    for row in rows:
        for name, cell in row.cells.items():
            column = columns.setdefault(name, Column(name, [], []))
            # Bytes may be an image as well as text.
            is_binary = isinstance(cell, bytes) and not cell[:_SAMPLED_CHARACTERS].isascii()
            if not is_binary and (text := as_text(cell)[:_SAMPLED_CHARACTERS]).strip():
                (column.captions if row.fault == SUBHEADING else column.cells).append(text)
    if not columns:
        faults = (f"row {row.number}: {row.fault}" for row in rows)
        raise CorpusError(f"it holds no reviews ({next(faults, 'no rows of data')}).")
    return list(columns.values())


def named_column(columns: Sequence[Column], name: str) -> str:
    """The column that the user means, whatever its letter case and spacing."""
    matches = [c.name for c in columns if any(same_name(x, name) for x in (c.name, *c.captions))]
    if len(matches) != 1 and name not in matches:
        raise CorpusError(f"no column is named {name!r}. {listing(columns)}")
    return name if name in matches else matches[0]


def find_text_columns(columns: Sequence[Column], rating: str | None) -> list[str]:
    """The one with the reviews, or the two with what was liked and disliked."""
    pool = [c for c in columns if c.name != rating and not _holds_ratings(c)]
    pool = pool or [c for c in columns if c.name != rating]  # texts may all be like "Very good"
    # A stock reply or a product's name counts once, however often it is repeated.
    words = {c.name: sum(len(_WORD.findall(clean_text(x))) for x in {*c.cells}) for c in pool}
    if not any(words.values()):
        raise CorpusError(f"no column has text at the top: use --text-column. {listing(columns)}")
    # An empty "review" column may fill up further down, so a title must not take its place.
    named = [c for c in pool if names_text(c.heading) and (words[c.name] or not c.cells)]
    scores = [words[c.name] * text_weight(c.heading, beside_named_text=bool(named)) for c in pool]
    close = [c for c, score in zip(pool, scores, strict=True) if score >= _CLOSE * max(scores)]
    candidates = [c for c in close if c in named or "?" in c.heading] or close + named
    sides = [c for c in pool if side(c.heading) and words[c.name]]
    if sorted(side(c.heading) for c in sides) == [-1, 1] and all(c in sides for c in candidates):
        return [column.name for column in sides]
    return [_only(candidates, "text", "Choose with --text-column, or repeat it to join columns.")]


def find_rating_column(columns: Sequence[Column]) -> str:
    ranks = [_rating_rank(column, is_alone=len(columns) == 2) for column in columns]
    if not any(ranks):
        raise CorpusError(f"no column looks like a rating: use --rating-column. {listing(columns)}")
    best = [column for column, rank in zip(columns, ranks, strict=True) if rank == max(ranks)]
    fullest = max(len(column.cells) for column in best)
    candidates = [column for column in best if len(column.cells) >= _CLOSE * fullest]
    return _only(candidates, "rating", "Choose with --rating-column.")


def quoted(names: Iterable[str]) -> str:
    shown = [repr(name if len(name) <= 60 else name[:59] + "…") for name in names]
    return ", ".join(shown[:30]) + (f" and {len(shown) - 30} more" if len(shown) > 30 else "")


def listing(columns: Sequence[Column]) -> str:
    return f"The columns are {quoted(column.name for column in columns)}."


def _only(candidates: Sequence[Column], what: str, cure: str) -> str:
    if len(candidates) > 1:
        raise CorpusError(f"the {what} could be in {quoted(c.name for c in candidates)}. {cure}")
    return candidates[0].name


def _rating_rank(column: Column, *, is_alone: bool) -> float:
    """The higher the likelier, and 0 for a column that is not the rating."""
    rank, values = rating_rank(column.heading), column.ratings
    if not _holds_ratings(column):
        # If "Rating" cannot be read, the user must hear of it; a guess is no substitute.
        return 1.25 if rank == 4 else 0
    if rank > 1:
        is_confidence = max(values) <= 1 and any(round(value, 2) != value for value in values)
        return 1.5 if is_confidence or max(values) > 100 else rank
    # Without a telling name, a few small numbers will do, unless they number the rows.
    levels = set(values)
    counts_rows = len(values) > 2 and all(b - a == 1 for a, b in pairwise(values))
    if rank < 0 or len(levels) < 2 or counts_rows or len(values) < 0.8 * len(column.cells):
        return 0
    if is_alone:
        return max(map(abs, levels)) <= 100
    is_flag = len(levels) == 2 and max(levels) == 1  # such as whether a survey was finished
    return rank if is_flag else min(levels) >= -5 and max(levels) <= 10 and len(levels) <= 21


def _holds_ratings(column: Column) -> bool:
    return 2 * len(column.ratings) > len(column.cells)
