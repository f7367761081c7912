"""The stream of usable reviews, and the account of the rows that were not."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from ..errors import CorpusError
from .cleaning import MAX_REVIEW_LENGTH, as_text, clean_text
from .files import naming, too_long
from .ratings import parse_rating
from .scales import Scale, check_same_scale, distinct_ratings

MAX_FAULTY_SHARE = 0.2
MAX_UNUSABLE_SHARE = 0.5  # higher, as many shops let customers give stars and write nothing
_EARLY_CHECK_ROWS = 1000
_NO_TEXT = "no text"
_NO_RATING = "no rating"


class Review(NamedTuple):
    text: str
    rating: float | None
    row: int
    source: str


class Entry(NamedTuple):
    """A row as its file has it."""

    row: int
    texts: Sequence[object] = ()
    rating: object = None
    source: str = ""  # where the row is a file of its own
    fault: str = ""


class Source(NamedTuple):
    name: str
    entries: Callable[[], Iterable[Entry]]
    columns: str = ""
    has_files: bool = False


class Reviews:
    """Streams cleaned reviews. Files are read again on each pass.

    `columns` has lines that say what is read from each file. After a pass, `skipped` has lines
    that count the unusable rows by cause.
    """

    def __init__(self, sources: Sequence[Source], *, need_ratings: bool) -> None:
        self.columns = [f"{source.name}: {source.columns}" for source in sources if source.columns]
        self.skipped: list[str] = []
        self.has_many_sources = len(sources) > 1 or any(source.has_files for source in sources)
        self._sources = sources
        self._need_ratings = need_ratings

    def __iter__(self) -> Iterator[Review]:
        self.skipped = []
        scales: list[Scale] = []
        for source in self._sources:
            scales.append(Scale(source.name))
            yield from self._read(source, scales[-1])
            check_same_scale(scales)
        ratings = distinct_ratings(scales)
        if self._need_ratings and len(ratings) < 2:
            found = f"Every review has the rating {ratings.pop():g}" if ratings else "No reviews"
            raise CorpusError(f"{found}. Training needs reviews with at least two ratings.")

    def _read(self, source: Source, scale: Scale) -> Iterator[Review]:
        tally = _Tally()
        with naming(source.name):
            for entry in source.entries():
                tally.rows += 1
                text = _joined_text(entry)
                rating = None if entry.rating is None else parse_rating(entry.rating)
                if entry.fault or not text:
                    tally.add(entry.fault or _NO_TEXT, entry)
                elif rating or not self._need_ratings:
                    if rating:
                        scale.add(rating, entry.row)
                    value = rating.value if rating else None
                    yield Review(text, value, entry.row, entry.source or source.name)
                elif cell := clean_text(entry.rating):
                    tally.add("an unreadable rating", entry, f": {cell[:40]!r}")
                else:
                    tally.add(_NO_RATING, entry)
                if tally.rows % _EARLY_CHECK_ROWS == 0 and self._need_ratings:
                    tally.check_so_far()
            tally.check(strictly=self._need_ratings)
            if self._need_ratings:
                scale.check_strays()
        self.skipped += [f"{source.name}: skipped {cause}" for cause in tally.describe()]


def _joined_text(entry: Entry) -> str:
    texts = [as_text(cell) for cell in entry.texts]
    if sum(map(len, texts)) + len(texts) - 1 > MAX_REVIEW_LENGTH:
        raise too_long(entry.source or f"row {entry.row}")
    return "\n".join(filter(None, map(clean_text, texts)))


class _Tally:
    """One file's unusable rows."""

    def __init__(self) -> None:
        self.rows = 0
        self._counts: Counter[str] = Counter()
        self._firsts: dict[str, str] = {}

    def add(self, cause: str, entry: Entry, example: str = "") -> None:
        self._counts[cause] += 1
        self._firsts.setdefault(cause, (entry.source or f"row {entry.row}") + example)

    def describe(self) -> list[str]:
        return [
            f"{count:,} row{'s' * (count > 1)} with {cause} (first: {self._firsts[cause]})"
            for cause, count in self._counts.most_common()
        ]

    def check_so_far(self) -> None:
        """Give up early on a misread file. Empty cells don't count: sorting may put them first."""
        unreadable = self._counts.total() - self._counts[_NO_TEXT] - self._counts[_NO_RATING]
        if unreadable > MAX_UNUSABLE_SHARE * self.rows:
            raise self._too_many()

    def check(self, *, strictly: bool) -> None:
        unusable = self._counts.total()
        faulty = unusable - self._counts[_NO_TEXT]
        if strictly and not self.rows:
            raise CorpusError("it holds no reviews.")
        many = faulty > max(1, MAX_FAULTY_SHARE * self.rows)
        if strictly and (many or unusable > MAX_UNUSABLE_SHARE * self.rows):
            raise self._too_many()
        if faulty and unusable == self.rows:
            raise self._too_many()

    def _too_many(self) -> CorpusError:
        return CorpusError(
            f"{self._counts.total():,} of {self.rows:,} rows read are unusable: "
            f"{'; '.join(self.describe())}. Correct or remove them, or check the columns."
        )
