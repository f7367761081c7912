"""Which end of the rating scale is the good one."""

from dataclasses import replace

import numpy as np

from ..errors import CorpusError
from ..lexicon.emotions import SCALE
from ..lexicon.lexicon import load
from ..wordnet.inventory import SENSE_COUNT
from .confidence import rating_sides
from .counts import REVIEWS, CountTable, sum_cells

CLEAR_FEELING = 0.35
SURE = 2.5
"""Standard errors."""
FEWEST_WITNESSES = 3
"""Senses. One or two may simply mean the opposite in this corpus, as "sick" can."""


def turned(values: np.ndarray, ratings: np.ndarray) -> np.ndarray:
    """The values, with the ends of the scale `ratings` swapped."""
    return (ratings.min() + ratings.max() - values).round(9)


def facing_up(table: CountTable, lowest_is_best: bool) -> CountTable:
    """The table with the best rating highest. It is an error if the words say otherwise."""
    if lowest_is_best:
        ratings, last = turned(table.ratings, table.ratings), len(table.ratings) - 1
        cells, values = sum_cells(table.cells + last - 2 * (table.cells % (last + 1)), table.values)
        new = dict(zip(table.ratings.tolist(), ratings.tolist(), strict=True))
        sample = {(key, new[rating]): review for (key, rating), review in table.sample.items()}
        table = replace(table, ratings=ratings[::-1], reviews=table.reviews[::-1])
        table = replace(table, cells=cells, values=values, sample=dict(sorted(sample.items())))
    check_direction(table.dense(REVIEWS)[:SENSE_COUNT], table.ratings, lowest_is_best)
    return table


def check_direction(reviews: np.ndarray, ratings: np.ndarray, is_turned: bool) -> None:
    """Refuse ratings whose low end has the praise. reviews: (senses, ratings)."""
    orientations, sides = load().arrays["orientations"][:SENSE_COUNT] / SCALE, rating_sides(ratings)
    is_clear = abs(orientations) >= CLEAR_FEELING
    low, high = (reviews[is_clear][:, sides == side].sum(axis=1, dtype=float) for side in (-1, 1))
    signs = np.sign(orientations[is_clear])
    if not low.any() or not high.any():
        return
    gaps = signs * (high / high.sum() - low / low.sum())
    spread = 1 - (signs @ (low + high) / (low + high).sum()) ** 2
    error = np.sqrt(spread * (1 / low.sum() + 1 / high.sum()))
    against, along = int((gaps < 0).sum()), int((gaps > 0).sum())
    if gaps.sum() < -SURE * error - 1e-9 and against >= max(FEWEST_WITNESSES, along):
        best, worst = (ratings[-1], ratings[0]) if is_turned else (ratings[0], ratings[-1])
        remedy = "Leave out" if is_turned else "To turn the scale round, add"
        raise CorpusError(
            f"In these reviews {best:g} seems to be the best rating and {worst:g} the worst, so "
            f"training would learn the reverse of what they say. {remedy} --lowest-is-best "
            "(in Python, lowest_is_best=True)."
        )
