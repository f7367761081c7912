"""Scores, in percent unless they are correlations or areas."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


def macro_scores(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> Scores:
    """Means over the gold classes. A prediction outside them, such as None, is simply wrong."""
    rows = []
    for label in dict.fromkeys(gold):
        hits = sum(g == p == label for g, p in zip(gold, predicted, strict=True))
        claimed, actual = list(predicted).count(label), list(gold).count(label)
        rows.append((hits / (claimed or 1), hits / actual, 2 * hits / (claimed + actual)))
    return Scores(*(100 * np.mean(rows, axis=0)).tolist())


def pearson(gold: Sequence[float], predicted: Iterable[float | None]) -> float:
    return float(np.corrcoef(gold, [value or 0.0 for value in predicted])[0, 1])
