"""From paths, pairs or lines to reviews: the choice of reader and of columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import IO

from ..errors import CorpusError
from ..registry import readers
from .binary_files import parquet_records, xlsx_records
from .columns import (
    Sample,
    find_rating_column,
    find_text_column,
    named_column,
    quoted,
    sample_columns,
)
from .delimited import delimited_records, starts_with_header
from .files import Record, bounded_lines, format_suffix, naming, open_text
from .imdb import imdb_entries
from .json_files import json_records
from .reviews import Entry, Reviews, Source

_TABLE_READERS: dict[str, Callable[[Path], Iterator[Record]]] = {
    ".csv": delimited_records,
    ".tsv": delimited_records,
    ".tab": delimited_records,
    ".jsonl": json_records,
    ".ndjson": json_records,
    ".json": json_records,
    ".parquet": parquet_records,
    ".pq": parquet_records,
    ".xlsx": xlsx_records,
    ".xlsm": xlsx_records,
}
_TEXT_SUFFIXES = (".txt", ".text", ".md", "")
_ARCHIVE_SUFFIXES = (".tar", ".tgz")
_SAMPLE_ROWS = 1000


@readers.register("psss.reviews.v1")
def read_reviews(
    paths: Sequence[Path],
    *,
    text_columns: Sequence[str] = (),
    rating_column: str | None = None,
    need_ratings: bool = True,
    want_ratings: bool = False,
) -> Reviews:
    """Find each file's columns now, and stream its reviews when the result is iterated.

    With `want_ratings` in place of `need_ratings`, ratings are read where there are any, and a
    review without one is kept.
    """
    files: dict[Path, Path] = {}
    for path in map(Path, paths):
        if path.resolve() in files:
            raise CorpusError(f"{path} is named twice, and its reviews would count twice.")
        files[path.resolve()] = path
    sources = []
    for path in files.values():
        with naming(str(path)):
            sources.append(_source(path, text_columns, rating_column, need_ratings, want_ratings))
    return Reviews(sources, need_ratings=need_ratings)


def reviews_from_pairs(pairs: Iterable[tuple[str, object]]) -> Reviews:
    """Reviews from (text, rating) pairs, cleaned and checked as a file's are."""
    return Reviews([Source("The pairs", lambda: _pair_entries(pairs))], need_ratings=True)


def reviews_from_lines(stream: IO[str], name: str) -> Reviews:
    """A review without a rating for each line of an open stream."""
    return Reviews([Source(name, lambda: _line_entries(stream))], need_ratings=False)


def reviews_from_text(text: str) -> Reviews:
    return Reviews([Source("The text", lambda: [Entry(1, [text])])], need_ratings=False)


def _source(
    path: Path,
    text_columns: Sequence[str],
    rating_column: str | None,
    need_ratings: bool,
    want_ratings: bool,
) -> Source:
    path.stat()  # a missing file is reported as that, whatever its suffix
    suffix = format_suffix(path)
    if path.is_dir() or suffix in _ARCHIVE_SUFFIXES:
        columns = "aclImdb, ratings from file names"
        return Source(str(path), lambda: imdb_entries(path), columns, has_files=True)
    if suffix not in _TABLE_READERS and suffix not in _TEXT_SUFFIXES:
        raise CorpusError(
            f"{suffix} files cannot be read. Unpack it, or save it as .csv, .tsv, .jsonl, .json, "
            ".parquet, .xlsx or .txt."
        )
    is_table = suffix in _TABLE_READERS or need_ratings or text_columns or rating_column
    if not is_table and not (path.is_file() and starts_with_header(path)):
        return Source(str(path), lambda: _text_file_entries(path), "one text per line")
    if not path.is_file():
        raise CorpusError("a table cannot be read from a pipe. Save it as a file.")

    read = _TABLE_READERS.get(suffix, delimited_records)
    sample = _sample(read(path))
    rating, rating_note = None, ""
    if rating_column:
        rating = named_column(sample, rating_column)
    elif need_ratings or want_ratings:
        try:
            rating = find_rating_column(sample)
        except CorpusError as error:
            if need_ratings:
                raise
            rating_note = f"; no ratings are read, as {error}"
    texts = [named_column(sample, name) for name in text_columns]
    texts = list(dict.fromkeys(texts)) or [find_text_column(sample, rating)]
    columns = f"text in {quoted(texts)}" + (f", rating in {rating!r}" if rating else rating_note)
    return Source(str(path), lambda: _table_entries(read(path), texts, rating), columns)


def _sample(records: Iterator[Record]) -> Sample:
    head = list(islice(records, _SAMPLE_ROWS))
    sample = sample_columns(cells for _, cells in head if not isinstance(cells, str))
    if not sample:
        faults = (f"row {row}: {cells}" for row, cells in head if isinstance(cells, str))
        raise CorpusError(f"it holds no reviews ({next(faults, 'no rows of data')}).")
    return sample


def _table_entries(
    records: Iterator[Record], texts: Sequence[str], rating: str | None
) -> Iterator[Entry]:
    for row, cells in records:
        if isinstance(cells, str):
            yield Entry(row, fault=cells)
        else:
            yield Entry(row, [cells.get(name) for name in texts], rating and cells.get(rating))


def _text_file_entries(path: Path) -> Iterator[Entry]:
    with open_text(path) as stream:
        yield from _line_entries(stream)


def _line_entries(stream: IO[str]) -> Iterator[Entry]:
    for row, line in enumerate(bounded_lines(stream), 1):
        if line := line.strip():
            yield Entry(row, [line])


def _pair_entries(pairs: Iterable[tuple[str, object]]) -> Iterator[Entry]:
    for row, pair in enumerate(pairs, 1):
        is_sequence = isinstance(pair, Iterable) and not isinstance(pair, str | bytes | Mapping)
        items = list(islice(pair, 3)) if is_sequence else []
        if len(items) != 2:
            raise CorpusError(f"item {row} is not a (text, rating) pair: {pair!r:.60}.")
        yield Entry(row, items[:1], items[1])
