"""Scores, in percent unless they are correlations or areas."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from sklearn.feature_selection import r_regression
from sklearn.metrics import precision_recall_fscore_support


class Scores(NamedTuple):
    """Means over classes, in percent."""

    precision: float
    recall: float
    f1: float


def macro_scores(gold: Sequence[Hashable], predicted: Sequence[Hashable]) -> Scores:
    """Means over the gold classes. A prediction outside them, such as None, is simply wrong."""
    ids = {label: number for number, label in enumerate(dict.fromkeys(gold))}
    *scores, _ = precision_recall_fscore_support(
        [ids[label] for label in gold],
        [ids.get(label, -1) for label in predicted],
        labels=list(ids.values()),
        average="macro",
        zero_division=0,
    )
    return Scores(*(100 * float(score) for score in scores))


def pearson(gold: Sequence[float], predicted: Iterable[float | None]) -> float:
    """What has no value counts as 0."""
    return float(r_regression([[value or 0.0] for value in predicted], gold)[0])
