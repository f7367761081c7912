"""Checks that all the ratings of a corpus lie on one scale."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from ..errors import CorpusError
from .ratings import Rating

MAX_DISTINCT_RATINGS = 201  # 0 to 100 in half steps
_USUAL_TOPS = (1, 5, 10, 100)
_STRAY_SHARE = 0.02


class Scale:
    """The ratings seen in one file."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.counts: Counter[float] = Counter()
        self.first_rows: dict[float, int] = {}
        self.out_of: float | None = None

    def add(self, rating: Rating, row: int) -> None:
        self.out_of = self.out_of or rating.out_of
        if rating.out_of and rating.out_of != self.out_of:
            raise CorpusError(
                f"row {row} is rated out of {rating.out_of:g}, and earlier rows "
                f"out of {self.out_of:g}. Put all ratings on one scale."
            )
        self.first_rows.setdefault(rating.value, row)
        _check_distinct(len(self.first_rows), f"by row {row} there are")
        self.counts[rating.value] += 1

    @property
    def top(self) -> float:
        """The top of the scale: as stated, else the nearest usual one."""
        highest = max(self.counts)
        return self.out_of or next((top for top in _USUAL_TOPS if highest <= top), float("inf"))

    def __str__(self) -> str:
        stated = f" out of {self.out_of:g}" if self.out_of else ""
        return f"{self.source} has {min(self.counts):g} to {max(self.counts):g}{stated}"

    def check_strays(self) -> None:
        """A typed 55, or -1 for "unrated", would stretch a scale of 1 to 5 and skew the rest."""
        for top in [self.out_of] if self.out_of else _USUAL_TOPS[1:]:
            strays = [value for value in self.counts if not 0 <= value <= top]
            others = self.counts.keys() - strays
            if not strays or not others:
                continue
            count = sum(self.counts[value] for value in strays)
            rare = count <= _STRAY_SHARE * self.counts.total()
            far_off = count == 1 and strays[0] > 2 * top and len(others) > 2
            lone_negative = len(strays) == 1 and 0 < -2 * strays[0] < max(others)
            if self.out_of or far_off or lone_negative or (rare and min(strays) > 0):
                raise CorpusError(
                    f"row {self.first_rows[strays[0]]} has the rating "
                    f"{strays[0]:g}, outside the others' {min(others):g} to {max(others):g}. "
                    f"Correct or empty such cells ({count:,} in all)."
                )


def check_same_scale(scales: Sequence[Scale]) -> None:
    """Refuse files whose ratings mean different things, such as 1 to 5 beside 1 to 10."""
    _check_distinct(len(distinct_ratings(scales)), "Together, the files have")
    # One file stands for all that have the same ratings, so that thousands of shards stay quick.
    kinds = {(min(s.counts), max(s.counts), s.out_of): s for s in scales if s.counts}
    for lower, higher in permutations(kinds.values(), 2):
        if lower.top < higher.top and not _is_low_end(lower, higher):
            cure = "Put them on one scale or, if they are on one, in one file."
            raise CorpusError(f"The rating scales differ: {lower}, {higher}. {cure}")


def distinct_ratings(scales: Sequence[Scale]) -> set[float]:
    return {value for scale in scales for value in scale.counts}


def _is_low_end(lower: Scale, higher: Scale) -> bool:
    """Whether a file holds the low ratings of another's scale, as with 1 to 4 beside 7 to 10."""
    highest = max(lower.counts)
    own_scale = lower.out_of or (highest == lower.top and len(lower.counts) > 1)
    return not own_scale and highest < min(higher.counts) and higher.top <= 10 * lower.top


def _check_distinct(count: int, where: str) -> None:
    if count > MAX_DISTINCT_RATINGS:
        raise CorpusError(
            f"{where} more than {MAX_DISTINCT_RATINGS} distinct ratings, which is the limit. "
            "Round them, or name the right column with --rating-column."
        )
