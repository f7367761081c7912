"""From paths, pairs or lines to reviews: the choice of reader and of columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import IO

from ..errors import CorpusError
from ..registry import readers
from .columns import find_rating_column, find_text_columns, named_column, quoted, sample_columns
from .files import SAMPLE_ROWS, InputFile, Row, bounded_lines, naming
from .imdb import imdb_rows
from .json_files import json_rows
from .reviews import Reviews, Source
from .tables import delimited_rows, parquet_rows, starts_with_header, workbook_rows

_TABLE_READERS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), delimited_rows),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), json_rows),
    **dict.fromkeys((".parquet", ".pq"), parquet_rows),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), workbook_rows),
}


@readers.register("psss.reviews.v1")
def read_reviews(
    paths: Sequence[Path],
    *,
    text_columns: Sequence[str] = (),
    rating_column: str | None = None,
    need_ratings: bool = True,
    want_ratings: bool = False,
    keep: Sequence[str] = (),
) -> Reviews:
    """Find each file's columns now, and stream its reviews when the result is iterated.

    With `want_ratings` in place of `need_ratings`, ratings are read where there are any, and a
    review without one is kept. `keep` names further columns, for `Review.kept`.
    """
    wanted = [*text_columns, *filter(None, [rating_column]), *keep]

    def source(path: Path) -> Source:
        path.stat()  # a missing file is reported as that, whatever its suffix
        name, file = str(path), InputFile(path)
        if path.is_dir() or file.suffix in (".tar", ".tgz"):
            if keep:
                raise CorpusError(f"aclImdb has no column named {keep[0]!r}.")
            note = "aclImdb, ratings from file names"
            return Source(name, lambda: imdb_rows(path), rating="stars", note=note, has_files=True)
        if file.suffix not in (*_TABLE_READERS, ".txt", ".text", ".md", ""):
            raise CorpusError(f"{file.suffix} files cannot be read. Unpack it, or save it as .csv.")
        if not (
            file.suffix in _TABLE_READERS or need_ratings or wanted or starts_with_header(file)
        ):
            return Source(name, lambda: _line_rows(file.open_text()), note="one text per line")
        if not path.is_file():
            raise CorpusError("a table cannot be read from a pipe. Save it as a file.")
        read = _TABLE_READERS.get(file.suffix, delimited_rows)
        columns = sample_columns(list(islice(read(file, wanted), SAMPLE_ROWS)))
        rating, note = rating_column and named_column(columns, rating_column), ""
        try:
            rating = rating or (find_rating_column(columns) if need_ratings or want_ratings else "")
        except CorpusError as error:
            if need_ratings:
                raise
            note = f"; no ratings are read, as {error}"
        texts = list(dict.fromkeys(named_column(columns, text) for text in text_columns))
        texts = texts or find_text_columns(columns, rating)
        note = f"text in {quoted(texts)}" + (f", rating in {rating!r}" if rating else note)
        kept = [named_column(columns, column) for column in keep]
        return Source(name, lambda: read(file, wanted), texts, rating, kept, note)

    sources: dict[Path, Source] = {}
    for path in map(Path, paths):
        with naming(str(path)):
            if path.resolve() in sources:
                raise CorpusError("it is named twice, and its reviews would count twice.")
            sources[path.resolve()] = source(path)
    return Reviews(list(sources.values()), need_ratings=need_ratings)


def reviews_from_pairs(pairs: Iterable[tuple[str, object]]) -> Reviews:
    """Reviews from (text, rating) pairs, cleaned and checked as a file's are."""
    source = Source("The pairs", lambda: _pair_rows(pairs), rating="rating")
    return Reviews([source], need_ratings=True)


def reviews_from_lines(stream: IO[str], name: str) -> Reviews:
    """A review without a rating for each line of an open stream."""
    return Reviews([Source(name, lambda: _line_rows(stream))], need_ratings=False)


def reviews_from_text(text: str) -> Reviews:
    return Reviews([Source("The text", lambda: [Row(1, {"text": text})])], need_ratings=False)


def _line_rows(stream: IO[str]) -> Iterator[Row]:
    return (Row(row, {"text": line.strip()}) for row, line in bounded_lines(stream) if line.strip())


def _pair_rows(pairs: Iterable[tuple[str, object]]) -> Iterator[Row]:
    for row, pair in enumerate(pairs, 1):
        is_sequence = isinstance(pair, Iterable) and not isinstance(pair, str | bytes | Mapping)
        if not is_sequence or len(items := list(islice(pair, 3))) != 2:
            raise CorpusError(f"item {row} is not a (text, rating) pair: {pair!r:.60}.")
        yield Row(row, {"text": items[0], "rating": items[1]})
