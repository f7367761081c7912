"""What a model learns from: reviews, worked on in shards, or only their count table."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import TypeVar, cast

from ..batching import batches, map_in_order, process_pool, usable_cores
from ..errors import CorpusError
from ..progress import progress
from ..reading import Review
from .cluster import cluster_executor
from .counts import CountTable

SHARD_CHARACTERS = 500_000
SHARDS_WORTH_A_POOL = 4

Shard = list[tuple[str, float]]
Result = TypeVar("Result")


class Corpus:
    """Reviews and count tables, with the processes or the cluster that work on them."""

    def __init__(
        self,
        reviews: Iterable[Review] | None = None,
        *,
        counts: Mapping[str, CountTable] | None = None,
        processes: int | None = None,
        scheduler: str | None = None,
        lowest_is_best: bool = False,
    ) -> None:
        self.reviews = reviews
        self.counts = counts or {}
        """By name: count tables that were given in place of reviews, or beside them."""
        self.lowest_is_best = lowest_is_best
        """If so, a model turns the scale round once it has seen all the ratings."""
        self._processes = processes or usable_cores()
        self._scheduler = scheduler

    def require_reviews(self, model: str) -> None:
        if self.reviews is None or self.counts:
            raise CorpusError(
                f"The {model} model needs the reviews themselves: a count table does not say "
                "which words occur together."
            )

    def map_shards(self, work: Callable[[Shard], Result], label: str) -> Iterator[Result]:
        """Yield `work(shard)` for each shard, in order. `work` must be importable by name.

        Call it once: reviews may come from a generator.
        """
        reviews = (review for review in progress(self.reviews or (), label, "reviews"))
        with closing(reviews):  # which ends the progress bar before an error is shown
            shards = _shards(reviews)
            first = list(islice(shards, SHARDS_WORTH_A_POOL))
            is_small = len(first) < SHARDS_WORTH_A_POOL or self._processes == 1
            if is_small and not self._scheduler:
                yield from map(work, chain(first, shards))
                return
            with self._executor() as (executor, workers):
                yield from map_in_order(executor, workers, work, chain(first, shards))

    @contextmanager
    def _executor(self) -> Iterator[tuple[Executor, int]]:
        if self._scheduler:
            with cluster_executor(self._scheduler) as cluster:
                yield cluster
        else:
            with process_pool(self._processes) as pool:
                yield pool, self._processes


def _shards(reviews: Iterable[Review]) -> Iterator[Shard]:
    pairs = ((review.text, cast(float, review.rating)) for review in reviews)
    return batches(pairs, math.inf, full_size=SHARD_CHARACTERS, size_of=lambda pair: len(pair[0]))
