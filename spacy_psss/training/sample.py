"""The part of a count table from which words and pairs are learned: their counts by review.

Only the reviews with the lowest hashes are kept, up to a fixed size. So samples add up in any
order, and memory is bounded however many distinct pairs a corpus has.
"""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

MOST_TERMS = 24_000_000
"""Uses of words and pairs: about twice the tokens."""
REVIEW_COST = 60
"""Keeping a review takes as much memory as this many terms."""
CONTEXTS = ("learned", "rules")
ALL_KEYS = 2**64

Reading = tuple[float, ...]


class Sampled(NamedTuple):
    """One review, without its text."""

    terms: bytes
    """The sorted 32-bit keys of its words and pairs, one for each use."""
    tokens: int
    reading: Reading
    """For each of CONTEXTS: its orientation and its tokens' mean size, before any training."""
    copies: int


Sample = Mapping[tuple[int, float], Sampled]
"""By the review's key and rating, sorted."""


def merge_samples(entries: Iterable[tuple[tuple[int, float], Sampled]]) -> Sample:
    merged: dict[tuple[int, float], Sampled] = {}
    for place, review in entries:
        if other := merged.get(place):
            review = min(review, other)._replace(copies=review.copies + other.copies)
        merged[place] = review
    kept, size = {}, 0
    for place in sorted(merged):
        # The review that fills it stays, or a smaller one of another part could take its place.
        if size >= MOST_TERMS:
            break
        kept[place] = merged[place]
        size += _size(merged[place])
    return kept


def key_limit(sample: Sample) -> int:
    """No review whose key is above this can join the sample any more."""
    return max(sample)[0] if sum(map(_size, sample.values())) >= MOST_TERMS else ALL_KEYS


def sample_to_arrays(sample: Sample) -> dict[str, np.ndarray]:
    """`sample_terms` is (uses,) and `sample_readings` (reviews, 4); the rest are (reviews,)."""
    keys, ratings = zip(*sample, strict=True)
    terms, tokens, readings, copies = zip(*sample.values(), strict=True)
    return {
        "sample_keys": np.array(keys, np.uint64),
        "sample_ratings": np.array(ratings, float),
        "sample_copies": np.array(copies),
        "sample_tokens": np.array(tokens),
        "sample_readings": np.array(readings),
        "sample_sizes": np.array([len(own) // 4 for own in terms]),
        "sample_terms": np.frombuffer(b"".join(terms), "<u4"),
    }


def sample_from_arrays(arrays: Mapping[str, np.ndarray]) -> Sample:
    if "sample_keys" not in arrays:
        return {}
    ends, terms = arrays["sample_sizes"].cumsum().tolist(), arrays["sample_terms"]
    names = ("keys", "ratings", "tokens", "readings", "copies")
    rows = zip(pairwise([0, *ends]), *(arrays[f"sample_{n}"].tolist() for n in names), strict=True)
    return {
        (key, rating): Sampled(terms[start:end].tobytes(), tokens, tuple(reading), copies)
        for (start, end), key, rating, tokens, reading, copies in rows
    }


def _size(review: Sampled) -> int:
    return len(review.terms) // 4 + REVIEW_COST
