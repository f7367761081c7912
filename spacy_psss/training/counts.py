"""Count tables: how often each sense and each unlisted word occurs under each rating."""

import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ..errors import LexiconError
from ..storage import pack_strings, read_archive, unpack_strings, write_archive
from ..wordnet.inventory import SENSE_COUNT
from .sample import Sample, merge_samples, sample_from_arrays, sample_to_arrays

USES, REVIEWS, NAME_USES = range(3)
"""The layers: every use; reviews that use it plainly (not denied, not in an aside); and uses of an
unlisted word with a capital, as a name would have."""
LAYERS = 3
FINGERPRINT_RANGE = 2**63
MERGE_EVERY = 24
WORDS_PER_WAIT = 10_000
"""A sum with more words takes longer to merge, so more tables wait for it: time stays linear."""


@dataclass(frozen=True, eq=False)
class CountTable:
    """Sparse and canonical: equal counts give equal arrays, however the reviews were split."""

    words: list[str]
    """Sorted. Word `i` has the row `SENSE_COUNT + i`; a sense's row is its id."""
    ratings: np.ndarray
    reviews: np.ndarray
    """By rating."""
    tokens: int
    fingerprint: int
    """The sum of a hash of each review, to recognise a corpus that was learned before."""
    cells: np.ndarray
    """Sorted `row * len(ratings) + rating's index`."""
    values: np.ndarray
    """(cells, layers)"""
    sample: Sample = field(default_factory=dict)
    """Empty in format 1."""

    def dense(self, layer: int) -> np.ndarray:
        """(rows, ratings)"""
        table = np.zeros((SENSE_COUNT + len(self.words)) * len(self.ratings), dtype=np.int32)
        table[self.cells] = self.values[:, layer]
        return table.reshape(-1, len(self.ratings))

    def __add__(self, other: "CountTable") -> "CountTable":
        return merge([self, other])

    def __sub__(self, part: "CountTable") -> "CountTable":
        """Take out reviews that this table includes. The sample stays as it is."""
        amounts = ("reviews", "tokens", "fingerprint", "values")
        return self + replace(part, sample={}, **{name: -getattr(part, name) for name in amounts})

    def to_disk(self, path: str | os.PathLike[str]) -> None:
        header = {"tokens": self.tokens, "fingerprint": self.fingerprint}
        arrays = {
            "words": pack_strings(self.words),
            "ratings": self.ratings,
            "reviews": self.reviews,
            "cell_steps": np.diff(self.cells, prepend=0),  # compresses far better than the cells
            "values": self.values.T.copy(),
        }
        arrays |= sample_to_arrays(self.sample) if self.sample else {}
        write_archive("count table", Path(path), header, arrays, 2 if self.sample else 1)

    @classmethod
    def from_disk(cls, path: str | os.PathLike[str]) -> "CountTable":
        header, arrays = read_archive("count table", Path(path))
        try:
            return cls(
                unpack_strings(arrays["words"]),
                arrays["ratings"],
                arrays["reviews"],
                header["tokens"],
                header["fingerprint"],
                arrays["cell_steps"].cumsum(),
                arrays["values"].T,
                sample_from_arrays(arrays),
            )
        except (KeyError, ValueError) as error:
            raise LexiconError(f"The count table in {path} is damaged: {error!r}") from error


def fingerprint_of(reviews: Iterable[tuple[str, float]]) -> int:
    rows = (f"{float(rating)} {text}".encode(errors="replace") for text, rating in reviews)
    return sum(map(zlib.crc32, rows)) % FINGERPRINT_RANGE


def merge(tables: Sequence[CountTable]) -> CountTable:
    words = sorted({word for table in tables for word in table.words})
    word_rows = {word: row for row, word in enumerate(words, SENSE_COUNT)}
    ratings = np.unique(np.concatenate([table.ratings for table in tables]))
    reviews, cells = np.zeros(len(ratings), dtype=np.int64), []
    for table in tables:
        columns = ratings.searchsorted(table.ratings)
        reviews[columns] += table.reviews
        rows, places = np.divmod(table.cells, len(table.ratings))
        is_word = rows >= SENSE_COUNT
        new_rows = np.array([word_rows[word] for word in table.words], dtype=np.int64)
        rows[is_word] = new_rows[rows[is_word] - SENSE_COUNT]
        cells.append(rows * len(ratings) + columns[places])
    return CountTable(
        words,
        ratings,
        reviews,
        sum(table.tokens for table in tables),
        sum(table.fingerprint for table in tables) % FINGERPRINT_RANGE,
        *sum_cells(np.concatenate(cells), np.concatenate([table.values for table in tables])),
        merge_samples(entry for table in tables for entry in table.sample.items()),
    )


def merge_stream(
    tables: Iterable[CountTable], on_merge: Callable[[CountTable], None] = lambda table: None
) -> CountTable:
    """`on_merge` is shown the sum so far, now and then."""
    waiting: list[CountTable] = []
    for table in tables:
        waiting.append(table)
        if len(waiting) >= MERGE_EVERY + len(waiting[0].words) // WORDS_PER_WAIT:
            waiting = [merge(waiting)]
            on_merge(waiting[0])
    return merge(waiting)


def sum_cells(cells: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Add up equal cells. cells: (n,). values: (n, layers)."""
    distinct, places = np.unique(cells, return_inverse=True)
    sums = [np.bincount(places, layer, len(distinct)) for layer in values.T]
    return distinct, np.stack(sums, axis=1).astype(np.int64)
