"""Learn the leans of a corpus's own words and pairs: what the base lexicon's reading misses.

It is a logistic regression in which the base's orientation is one more input, and a term is held
to 0 the less, the more its counts differ between low and high ratings. It can only lean
the way that they differ: "friendly staff" is never bad, even if the base overrates it.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from ..annotate.pooling import lean_share, leaned
from ..lexicon.emotions import SCALE
from ..lexicon.lexicon import Lexicon
from .confidence import rating_sides
from .sample import CONTEXTS, Sample, sample_to_arrays

FEWEST_REVIEWS = 5
"""No term is kept that fewer different reviews use: it may be someone's private words."""
FOLDS = 5
STEPS = 30
USUAL_SLOPE, SLOPE_VARIANCE = 4.0, 25.0
"""Of the log-odds of a high rating against the base's orientation."""
FAINTEST_LEAN, STRONGEST_LEAN = 0.005, 10.0
CONTRARY_PENALTY = 20
MOST_TRUST = 2.0


class Leans(NamedTuple):
    """Terms and their leans: two arrays of (terms,)."""

    keys: np.ndarray
    values: np.ndarray

    def added_to(self, base: Lexicon, trust: float) -> dict[str, np.ndarray]:
        """The arrays of a lexicon that has these, times `trust`, on top of the base's."""
        keys = np.union1d(self.keys, base.arrays.get("lean_keys", self.keys))
        values = base.leans(keys) / SCALE
        values[keys.searchsorted(self.keys)] += trust * self.values
        is_kept = abs(values) >= FAINTEST_LEAN
        values = np.rint(values[is_kept].clip(-STRONGEST_LEAN, STRONGEST_LEAN) * SCALE)
        return {"lean_keys": keys[is_kept], "leans": values.astype(np.int16)} if len(values) else {}


class TermMatrix:
    """A sample as arrays of (reviews,), and `uses`, of (reviews, terms), scaled as in a span."""

    def __init__(self, sample: Sample, ratings: np.ndarray, base: Lexicon) -> None:
        arrays = sample_to_arrays(sample)
        review_keys, stars = arrays["sample_keys"], arrays["sample_ratings"]
        self.folds, self.copies = review_keys % FOLDS, arrays["sample_copies"]
        self.sides = rating_sides(ratings)[ratings.searchsorted(stars)]
        self.targets = (stars - ratings[0]) / np.ptp(ratings)
        self.is_different = np.append(True, review_keys[1:] != review_keys[:-1])
        """False for the same text under a second rating."""
        self.keys, self.uses = _common_terms(arrays["sample_terms"], arrays["sample_sizes"], base)
        self.tokens = arrays["sample_tokens"]
        shares = lean_share(self.tokens).astype(np.float32)
        self.uses.data *= shares.repeat(np.diff(self.uses.indptr))
        readings = arrays["sample_readings"].T.reshape(len(CONTEXTS), 2, -1)
        self.sizes = readings[:, 1]
        self.orientations = leaned(readings[:, 0], self.uses @ (base.leans(self.keys) / SCALE))
        """By the base: (contexts, reviews), as `sizes` is."""

    @property
    def base_scores(self) -> np.ndarray:
        """The base's orientations, on the scale to which leans add."""
        return np.arctanh(self.orientations[0].clip(-0.999, 0.999))

    def weights(self, rows: np.ndarray) -> np.ndarray:
        """For those reviews. Low and high ratings get equal shares, whichever is commoner."""
        sides, copies = self.sides[rows], self.copies[rows]
        totals = np.array([copies[sides == side].sum() for side in (-1, 0, 1)])
        factors = copies.sum() / 2 / np.maximum(totals, 1)
        return copies * np.where(sides == 0, 1, factors[sides.astype(int) + 1])


def fit_leans(matrix: TermMatrix, rows: np.ndarray, variance: float) -> Leans:
    """From the reviews `rows`. The more `variance`, the further a term may move a review."""
    uses, sides, weights = matrix.uses[rows], matrix.sides[rows], matrix.weights(rows)
    is_used = csr_array((np.ones_like(uses.data), uses.indices, uses.indptr), uses.shape)
    low, high, different = (
        column.astype(np.float32) @ is_used
        for column in (sides < 0, sides > 0, matrix.is_different[rows])
    )
    scales = _log_ratios(low, high) * (different >= FEWEST_REVIEWS)
    uses.data *= scales.astype(np.float32)[uses.indices]
    length = np.sqrt(np.square(uses.data).sum(dtype=float) / len(rows))
    if not length:
        return Leans(matrix.keys, np.zeros(len(scales)))
    uses.data /= length
    slope, values = _regress(
        matrix.base_scores[rows], uses, matrix.targets[rows], weights, variance
    )
    return Leans(matrix.keys, values * scales / length / slope)


def fit_trust(matrix: TermMatrix, rows: np.ndarray, sums: np.ndarray) -> float:
    """What leans are best multiplied by, from their `sums` on held-out reviews: both (n,)."""
    slope, (own,) = _regress(
        matrix.base_scores[rows],
        sums[:, None],
        matrix.targets[rows],
        matrix.weights(rows),
        SLOPE_VARIANCE,
    )
    return float(np.clip(own / slope, 0, MOST_TRUST).round(2))


def _regress(
    base: np.ndarray,
    inputs: csr_array | np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    variance: float,
) -> tuple[float, np.ndarray]:
    """The slope of `base`, at least 1, and those of the inputs' columns, at least 0.

    inputs: (reviews, columns). The others are (reviews,), with targets from 0 to 1.
    """

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        (surplus, intercept), slopes = values[:2], values[2:]
        scores = base * (USUAL_SLOPE + surplus) + intercept + inputs @ slopes.astype(inputs.dtype)
        errors = weights * (expit(scores) - targets)
        # A steep penalty below 0 does the work of bounds, and far sooner.
        pulls = slopes * np.where(slopes < 0, CONTRARY_PENALTY, 1) / variance
        prior = (surplus**2 / SLOPE_VARIANCE + slopes @ pulls) / 2
        return weights @ (np.logaddexp(0, scores) - targets * scores) + prior, np.append(
            [errors @ base + surplus / SLOPE_VARIANCE, errors.sum()],
            errors.astype(inputs.dtype) @ inputs + pulls,
        )

    start, options = np.zeros(inputs.shape[1] + 2), {"maxiter": STEPS, "ftol": 1e-5, "maxcor": 5}
    values = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    return max(USUAL_SLOPE + values[0], 1), np.maximum(values[2:], 0)


def _log_ratios(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """By term: how much commoner it is under high ratings, smoothed by two reviews."""
    share = (high.sum(dtype=float) + 1) / (high.sum(dtype=float) + low.sum(dtype=float) + 2)
    return np.log((high / share + 2) / (low / (1 - share) + 2))


def _common_terms(
    terms: np.ndarray, sizes: np.ndarray, base: Lexicon
) -> tuple[np.ndarray, csr_array]:
    """The keys that enough reviews use, or the base has, and their uses: (reviews, keys).

    terms: each review's sorted keys in turn. sizes: (reviews,).
    """
    bounds = np.append(0, sizes.cumsum())
    is_first = np.ones(len(terms) + 1, dtype=bool)
    is_first[1:-1], is_first[bounds] = terms[1:] != terms[:-1], True
    ordered, gap = np.sort(terms[is_first[:-1]]), FEWEST_REVIEWS - 1
    common = ordered[gap:][ordered[gap:] == ordered[:-gap]]
    keys = np.unique(np.concatenate([common, base.arrays.get("lean_keys", common[:0])]))
    if not len(keys):
        return keys, csr_array((len(sizes), 0), dtype=np.float32)
    columns = keys[:-1].searchsorted(terms).astype(np.int32)
    is_kept = (keys[columns] == terms).astype(np.float32)
    uses = csr_array((is_kept, columns, bounds.astype(np.int32)), (len(sizes), len(keys)))
    uses.eliminate_zeros()
    uses.sum_duplicates()
    return keys, uses
