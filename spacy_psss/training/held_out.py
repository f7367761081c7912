"""Held-out reviews: how far new evidence can be trusted, and whether a lexicon beats its base."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..annotate.annotator import Annotator
from ..annotate.context_model import ContextReader, load_context_model
from ..annotate.pooling import RULE_TONES, ToneScale, leaned
from ..batching import batches
from ..lexicon.lexicon import Lexicon
from ..reading import Review
from .confidence import rating_sides
from .copies import review_key
from .corpus import Shard
from .counting import doc_readings, tokenize
from .lean_fitting import FOLDS, Leans, TermMatrix, fit_leans, fit_trust
from .sample import CONTEXTS
from .tone_fitting import fit_tone_scale, tone_odds

HELD_OUT_CHARACTERS = 1_000_000
REVIEW_COST = 100
"""Characters, so that very short reviews are bounded too."""
ENOUGH_ON_A_SIDE = 600
FEWEST_ON_A_SIDE = 5
SURE = 2.0
"""Standard errors."""


class Quality(NamedTuple):
    """How well a lexicon reads some held-out reviews."""

    reviews: int
    auc: float
    tone_accuracy: float


def auc(
    is_high: Sequence[bool] | np.ndarray,
    scores: Sequence[float] | np.ndarray,
    copies: np.ndarray | None = None,
) -> float:
    """The chance that a high-rated text scores above a low-rated one; a tie counts half."""
    is_high = np.asarray(is_high, dtype=bool)
    ranks, weights = np.unique(scores, return_inverse=True)[1], 1 if copies is None else copies
    low, high = (np.bincount(ranks, side * weights) for side in (~is_high, is_high))
    return float(high @ (low.cumsum() - low / 2) / (low.sum() * high.sum()))


def are_enough(sides: np.ndarray, fewest: int = FEWEST_ON_A_SIDE) -> bool:
    return all((sides == side).sum() >= fewest for side in (-1, 1))


def tone_scale_of(lexicon: Lexicon) -> ToneScale:
    """The one that a default pipeline would use with this lexicon."""
    own = lexicon.meta.get("tone_scales")
    return ToneScale(*own["learned"]) if own else load_context_model().tone_scale


def read_docs(lexicon: Lexicon, docs: Iterable[Doc]) -> np.ndarray:
    """(3, docs): the orientation as a pipeline gives it, the tokens' mean size and their number."""
    context, parts = ContextReader(lexicon), []
    for batch in map(Annotator(lexicon), batches(docs)):
        orientations, sizes = doc_readings(batch, context(batch), batch.records["lean"])
        parts.append(np.array([orientations, sizes, np.diff(batch.tokens.bounds)[:, 0]]))
    return np.concatenate(parts, axis=1)


class HeldOutTerms:
    """Cross-validation of leans on a count table's sample, with as few folds as are enough."""

    def __init__(self, matrix: TermMatrix, variance: float) -> None:
        self.matrix = matrix
        self.leans_without: Callable[[int], Leans] = cache(
            lambda fold: fit_leans(matrix, (matrix.folds != fold).nonzero()[0], variance)
        )
        """Fitted to all reviews but those of a fold; or, for FOLDS, to all."""
        for folds in range(1, FOLDS + 1):
            if are_enough(matrix.sides[matrix.folds < folds], ENOUGH_ON_A_SIDE):
                break
        (self._rows,) = (matrix.folds < folds).nonzero()
        self._sides, self._copies = matrix.sides[self._rows], matrix.copies[self._rows]

    @cached_property
    def trust(self) -> float:
        """What the leans are multiplied by: 0 unless that orders held-out reviews as well."""
        trust = fit_trust(self.matrix, self._rows, self._sums)
        return next(t for t in (trust, trust / 2, 0.0) if self._auc(t) >= self._auc(0))

    def follow_the_text(self) -> bool:
        """Whether the ratings can be told from the reviews better than by chance."""
        low, high = (int((self._sides == side).sum()) for side in (-1, 1))
        return self._auc(self.trust) > 0.5 + SURE * ((low + high + 1) / (12 * low * high)) ** 0.5

    def tone_scales(self, trust: float) -> dict[str, ToneScale]:
        usual = {"learned": load_context_model().tone_scale, "rules": RULE_TONES}
        return {
            name: fit_tone_scale(usual[name], self._read(trust, i), self._sides, self._copies)
            for i, name in enumerate(CONTEXTS)
        }

    def quality(self, trust: float, scale: ToneScale) -> Quality:
        return _quality(self._read(trust), scale, self._sides, self._copies)

    @cached_property
    def _sums(self) -> np.ndarray:
        """By held-out review: the sum of the leans that were learned without it."""
        folds, sums = self.matrix.folds[self._rows], np.zeros(len(self._rows))
        for fold in np.unique(folds).tolist():
            uses = self.matrix.uses[self._rows[folds == fold]]
            sums[folds == fold] = uses @ self.leans_without(fold).values
        return sums

    def _read(self, trust: float, context: int = 0) -> np.ndarray:
        """As `read_docs` gives it."""
        orientations = leaned(self.matrix.orientations[context, self._rows], trust * self._sums)
        sizes, tokens = self.matrix.sizes[context, self._rows], self.matrix.tokens[self._rows]
        return np.stack([orientations, sizes, tokens])

    def _auc(self, trust: float) -> float:
        return self.quality(trust, RULE_TONES).auc


class HeldOutTexts:
    """A bounded part of the reviews as text: all of a small corpus, or one fold of a large one."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, int, str, float]] = []

    def taken_from(self, reviews: Iterable[Review]) -> Iterator[Review]:
        """Pass the reviews on. Hashes put copies in the same fold."""
        size, last = 0, (-FOLDS, 0)
        for review in reviews:
            key = review_key(review.text)
            if (place := (-(key % FOLDS), -key)) > last:
                heapq.heappush(self._heap, (*place, review.text, review.rating or 0))
                size += len(review.text) + REVIEW_COST
                while size > HELD_OUT_CHARACTERS:
                    dropped = heapq.heappop(self._heap)
                    size, last = size - len(dropped[2]) - REVIEW_COST, dropped[:2]
            yield review

    def folds(self, ratings: dict[float, float]) -> dict[int, Shard]:
        """`ratings` maps each as it was read to what it is now."""
        folds: dict[int, Shard] = {}
        for fold, _, text, rating in sorted(self._heap, reverse=True):
            folds.setdefault(-fold, []).append((text, ratings[rating]))
        return folds


class TextCheck:
    """Reads each fold's texts as a pipeline would, with a lexicon that never saw them."""

    def __init__(self, folds: dict[int, Shard], ratings: np.ndarray) -> None:
        docs = tokenize(text for shard in folds.values() for text, _ in shard)
        self.docs = {fold: list(islice(docs, len(shard))) for fold, shard in folds.items()}
        """By fold. They share a vocabulary."""
        stars = [rating for shard in folds.values() for _, rating in shard]
        self.sides = rating_sides(ratings)[ratings.searchsorted(stars)]

    def quality(self, lexicon_without: Callable[[int], Lexicon], scale: ToneScale) -> Quality:
        read = [read_docs(lexicon_without(fold), docs) for fold, docs in self.docs.items()]
        return _quality(np.hstack(read), scale, self.sides, np.ones(len(self.sides), int))


def _quality(read: np.ndarray, scale: ToneScale, sides: np.ndarray, copies: np.ndarray) -> Quality:
    """read: as `read_docs` gives it. sides, copies: (reviews,)."""
    is_polar, tones = sides != 0, tone_odds(scale, read).argmax(axis=1) - 1
    area = auc(sides[is_polar] > 0, read[0][is_polar], copies[is_polar])
    return Quality(int(copies.sum()), area, float(np.average(tones == sides, weights=copies)))
