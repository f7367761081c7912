"""The stream of usable reviews, and the account of the rows that were not."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from ..errors import CorpusError
from .cleaning import MAX_REVIEW_LENGTH, as_text, clean_text
from .files import SAMPLE_ROWS, SUBHEADING, Row, naming, too_long
from .ratings import parse_rating, word_scale
from .scales import Scale, check_same_scale, distinct_ratings

MAX_FAULTY_SHARE = 0.2
MAX_UNUSABLE_SHARE = 0.5  # higher, as many shops let customers give stars and write nothing
_NO_TEXT, _NO_RATING = "no text", "no rating"


class Review(NamedTuple):
    """A cleaned text, with its rating, its place and the cells that were asked to be kept."""

    text: str
    rating: float | None
    row: int
    source: str
    kept: tuple[str, ...] = ()


class Source(NamedTuple):
    """One file or stream, the columns to take from it, and a line that tells the user so."""

    name: str
    rows: Callable[[], Iterable[Row]]
    texts: Sequence[str] = ("text",)
    rating: str | None = None
    kept: Sequence[str] = ()
    note: str = ""
    has_files: bool = False


class Reviews:
    """Streams cleaned reviews. Files are read again on each pass.

    `columns` says what is read from each file. After a pass, `skipped` counts the unusable rows.
    """

    def __init__(self, sources: Sequence[Source], *, need_ratings: bool) -> None:
        self.sources = sources
        self.columns = [f"{source.name}: {source.note}" for source in sources if source.note]
        self.skipped: list[str] = []
        self.has_many_sources = len(sources) > 1 or any(source.has_files for source in sources)
        self._need_ratings = need_ratings

    def __iter__(self) -> Iterator[Review]:
        self.skipped = []
        scales: list[Scale] = []
        for source in self.sources:
            scales.append(Scale(source.name))
            with naming(source.name):
                yield from self._read(source, scales[-1])
            check_same_scale(scales)
        ratings = distinct_ratings(scales)
        if self._need_ratings and len(ratings) < 2:
            found = f"Every review has the rating {ratings.pop():g}" if ratings else "No reviews"
            raise CorpusError(f"{found}. Training needs reviews with at least two ratings.")

    def _read(self, source: Source, scale: Scale) -> Iterator[Review]:
        rows, tally = (row for row in source.rows() if row.fault != SUBHEADING), _Tally()
        head = list(islice(rows, SAMPLE_ROWS if source.rating else 0))
        words = word_scale({as_text(row.cells.get(source.rating or "")) for row in head})
        for tally.rows, row in enumerate(chain(head, rows), 1):
            texts = [as_text(row.cells.get(name)) for name in source.texts]
            if sum(map(len, texts)) + len(texts) - 1 > MAX_REVIEW_LENGTH:
                raise too_long(row.source or f"row {row.number}")
            text = "\n".join(filter(None, map(clean_text, texts)))
            cell = as_text(source.rating and row.cells.get(source.rating))
            if rating := text and (words.get(cell) or parse_rating(cell)) or None:
                scale.add(rating, row.number)
            if text and (rating or not self._need_ratings):
                kept = tuple(as_text(row.cells.get(name)) for name in source.kept)
                value = rating.value if rating else None
                yield Review(text, value, row.number, row.source or source.name, kept)
            elif text and (shown := clean_text(cell)):
                tally.add("an unreadable rating", row, f": {shown[:40]!r}")
            else:
                tally.add(row.fault or (_NO_RATING if text else _NO_TEXT), row)
            # Give up early on a misread file. Empty cells don't count: sorting may put them first.
            if tally.rows % SAMPLE_ROWS == 0 and self._need_ratings:
                tally.allow(MAX_UNUSABLE_SHARE * tally.rows, _NO_TEXT, _NO_RATING)
        if self._need_ratings:
            if not tally.rows:
                raise CorpusError("it holds no reviews.")
            tally.allow(MAX_UNUSABLE_SHARE * tally.rows)
            tally.allow(max(1, MAX_FAULTY_SHARE * tally.rows), _NO_TEXT)
            scale.check_strays()
        elif tally.counts.total() == tally.rows:
            tally.allow(0, _NO_TEXT)
        self.skipped += [f"{source.name}: skipped {cause}" for cause in tally.describe()]


class _Tally:
    """One file's unusable rows."""

    def __init__(self) -> None:
        self.rows = 0
        self.counts: Counter[str] = Counter()
        self._firsts: dict[str, str] = {}

    def add(self, cause: str, row: Row, example: str = "") -> None:
        self.counts[cause] += 1
        self._firsts.setdefault(cause, (row.source or f"row {row.number}") + example)

    def describe(self) -> list[str]:
        return [
            f"{count:,} row{'s' * (count > 1)} with {cause} (first: {self._firsts[cause]})"
            for cause, count in self.counts.most_common()
        ]

    def allow(self, most: float, *uncounted: str) -> None:
        if self.counts.total() - sum(self.counts[cause] for cause in uncounted) > most:
            raise CorpusError(
                f"{self.counts.total():,} of {self.rows:,} rows read are unusable: "
                f"{'; '.join(self.describe())}. Correct or remove them, or check the columns."
            )
