"""Opinions and their targets, from the scores that the context model gave each token."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import log
from operator import mul
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id

LINK_SIZE = 8
PAIR_FEATURES = 6
OPINION_SCORES = 2 + 2 * LINK_SIZE + PAIR_FEATURES
IN_TARGET, IN_OPINION = 0, 1
"""Columns of the scores: the log-odds that a token is part of a target, or of an opinion."""
AS_TARGET, AS_OPINION = slice(2, 2 + LINK_SIZE), slice(2 + LINK_SIZE, OPINION_SCORES)
"""A pair's log-odds are AS_OPINION times the target's AS_TARGET followed by `pair_features`."""
NEAREST_TARGETS = 6
"""On each side of an opinion. The bound keeps time linear in a text with no full stops."""

_SPACES = np.fromiter(map(get_string_id, (" ", "  ", "\n")), np.uint64).astype(np.uint32)

Bounds = tuple[int, int]
"""A first token, and the one after the last."""


class Pair(NamedTuple):
    """An opinion, and its target if the sentence states one."""

    opinion: Bounds
    target: Bounds | None


def bridge_spaces(scores: np.ndarray, words: np.ndarray) -> None:
    """The network reads no white space, so let it join what lies on both sides of it. `words` has
    the low bits of each token's hash."""
    (before,) = (words[1:-1] == _SPACES[:, None]).any(axis=0).nonzero()
    roles = scores[:, : IN_OPINION + 1]
    roles[before + 1] = np.minimum(roles[before], roles[before + 2])


def find_pairs(scores: np.ndarray, sentence_ends: Sequence[int]) -> Iterator[Pair]:
    """`scores` is tokens by OPINION_SCORES. An opinion comes once for each of its targets."""
    is_opinion = scores[:, IN_OPINION] > np.maximum(scores[:, IN_TARGET], 0)
    opinions = _runs(is_opinion, sentence_ends)
    targets = _runs((scores[:, IN_TARGET] > 0) & ~is_opinion, sentence_ends)
    links, all_weights = (
        _means(scores[:, AS_TARGET], targets),
        _means(scores[:, AS_OPINION], opinions),
    )
    for opinion, weights in zip(opinions, all_weights, strict=True):
        sentence = bisect_left(sentence_ends, opinion[1])
        start, end = sentence_ends[sentence - 1] if sentence else 0, sentence_ends[sentence]
        place = bisect_left(targets, opinion)
        first = max(bisect_left(targets, (start, 0)), place - NEAREST_TARGETS)
        near = range(first, min(bisect_left(targets, (end, 0)), place + NEAREST_TARGETS))
        linked = [
            targets[i]
            for i in near
            if sum(
                map(mul, weights, links[i] + pair_features(targets[i], opinion, targets, opinions))
            )
            > 0
        ]
        yield from [Pair(opinion, target) for target in linked] or [Pair(opinion, None)]


def pair_features(
    target: Bounds, opinion: Bounds, targets: Sequence[Bounds], opinions: Sequence[Bounds]
) -> list[float]:
    """Which comes first, how far apart they are, and what lies between. The lists are sorted."""
    left, right = sorted((target, opinion))
    is_before, distance = float(target < opinion), log(1 + max(right[0] - left[1], 0))
    between = (
        min(max(bisect_left(spans, right) - bisect_left(spans, (left[1], 0)), 0), 2)
        for spans in (targets, opinions)
    )
    return [is_before, 1 - is_before, distance * is_before, distance * (1 - is_before), *between]


def _runs(flags: np.ndarray, sentence_ends: Sequence[int]) -> list[Bounds]:
    """The stretches of flagged tokens, none of which crosses the end of a sentence."""
    runs: list[Bounds] = []
    ends = set(sentence_ends)
    for i in flags.nonzero()[0].tolist():
        if runs and runs[-1][1] == i and i not in ends:
            runs[-1] = runs[-1][0], i + 1
        else:
            runs.append((i, i + 1))
    return runs


def _means(scores: np.ndarray, spans: list[Bounds]) -> list[list[float]]:
    if not spans:
        return []
    bounds = np.array(spans)
    padded = np.concatenate([scores, scores[:1]])  # so that the last end is an index too
    return (np.add.reduceat(padded, bounds.ravel())[::2] / np.diff(bounds)).tolist()
