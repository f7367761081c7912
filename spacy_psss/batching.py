"""Split a stream into lists of bounded size, so that memory stays flat."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")

BATCH_TOKENS = 32_000
"""Enough to spread numpy's overhead, and few enough to stay in the processor's cache."""


def batches(
    items: Iterable[T],
    most_items: float = 1000,
    *,
    full_size: int = BATCH_TOKENS,
    size_of: Callable[[Any], int] = len,
) -> Iterator[list[T]]:
    """A batch ends at `most_items`, or with the item that takes it to `full_size`.

    The defaults suit Docs. Unlike `spacy.util.minibatch_by_words`, it never reads ahead.
    """
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full_size or len(batch) >= most_items:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
