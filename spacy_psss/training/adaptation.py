"""A whole run of the default model: count, fit, and report what the reviews changed."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from textwrap import shorten

import numpy as np
from spacy.tokens import Doc

from ..annotate.annotator import Annotator
from ..annotate.pooling import RuleValues, weighted_means
from ..batching import batches
from ..lexicon.emotions import SCALE
from ..lexicon.lexicon import Lexicon, load
from ..reading import Review
from ..registry import models
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import SENSE_COUNT
from .anchored import AnchoredBHEM
from .confidence import rating_sides
from .config import Model, Trained
from .corpus import Corpus, Shard
from .counting import PRIOR, count_corpus, count_shard, review_hash, tokenize
from .counts import CountTable

HELD_OUT_EVERY = 5
HELD_OUT_CHARACTERS = 800_000
FEWEST_ON_A_SIDE = 5
MOVERS = 8


@models.register("psss.anchored_bhem.v1")
def make_anchored_bhem(
    prior_strength: float,
    topic_factor: float,
    most_reviews: float,
    contrary_discount: float,
    iterations: int,
) -> Model:
    settings = prior_strength, topic_factor, most_reviews, contrary_discount, iterations
    return partial(adapt, AnchoredBHEM(*settings))


def adapt(model: AnchoredBHEM, corpus: Corpus, base: Lexicon) -> Trained:
    sample: list[tuple[int, str, float]] = []
    if corpus.reviews is not None:
        corpus.reviews = _sampling(corpus.reviews, sample)
    table = count_corpus(corpus)
    learned = base.meta.get("learned_from", [])
    if learned == [table.fingerprint]:
        base = load(PRIOR)  # the base is the prior plus these very reviews
    elif table.fingerprint in learned:
        note = "The base lexicon has learned these very reviews, so they are not counted twice."
        return Trained(base, [note], table)
    lexicon = model.fit(table, base)
    held_out = [(text, rating) for _, text, rating in sample]
    report = [*_held_out_report(model, table, base, held_out), *_movers(base, lexicon)]
    return Trained(lexicon, report, table)


def orientations(lexicon: Lexicon, docs: Iterable[Doc]) -> list[float]:
    means = []
    for batch in map(Annotator(lexicon), batches(docs)):
        values, bounds = (
            RuleValues(batch.records),
            [i for pair in batch.tokens.bounds for i in pair],
        )
        means += weighted_means(values.orientations, values.weights, bounds)
    return means


def auc(is_high: Sequence[bool] | np.ndarray, scores: Sequence[float] | np.ndarray) -> float:
    """The chance that a high-rated text scores above a low-rated one; a tie counts half."""
    is_high, scores = np.asarray(is_high, dtype=bool), np.asarray(scores)
    low, high = np.sort(scores[~is_high]), scores[is_high]
    beaten = low.searchsorted(high, "left") + low.searchsorted(high, "right")
    return float(beaten.sum() / (2 * len(low) * len(high)))


def _sampling(reviews: Iterable[Review], sample: list[tuple[int, str, float]]) -> Iterator[Review]:
    """Pass the reviews on, and keep a bounded sample. Hashes put copies on the same side."""
    size = 0
    for review in reviews:
        key = review_hash(review.text)
        if key % HELD_OUT_EVERY == 0 and review.rating is not None:
            heapq.heappush(sample, (-key, review.text, review.rating))
            size += len(review.text)
            while size > HELD_OUT_CHARACTERS:
                size -= len(heapq.heappop(sample)[1])
        yield review


def _held_out_report(
    model: AnchoredBHEM, table: CountTable, base: Lexicon, held_out: Shard
) -> Iterator[str]:
    if not held_out:
        return
    sides = rating_sides(table.ratings)[table.ratings.searchsorted([r for _, r in held_out])]
    if min((sides < 0).sum(), (sides > 0).sum()) < FEWEST_ON_A_SIDE:
        yield "Held-out AUC: too few low or high ratings to measure it."
        return
    docs = list(tokenize(text for (text, _), side in zip(held_out, sides, strict=True) if side))
    lexicons = base, model.fit(table - count_shard(held_out), base)
    areas = [auc(sides[sides != 0] > 0, orientations(lexicon, docs)) for lexicon in lexicons]
    yield (
        f"Held-out AUC on {len(docs):,} reviews: {areas[0]:.3f} before, {areas[1]:.3f} after. "
        "The saved lexicon has learned from those too."
    )


def _movers(base: Lexicon, lexicon: Lexicon) -> Iterator[str]:
    after = lexicon.arrays["orientations"] / SCALE
    before = np.zeros(len(after))
    before[: len(base.arrays["orientations"])] = base.arrays["orientations"] / SCALE
    for row, word in enumerate(lexicon.words[len(base.words) :], len(base.arrays["orientations"])):
        before[row] = base.orientation(word) or 0
    order = np.argsort(after - before, kind="stable")
    for label, rows in (("up", order[::-1][:MOVERS]), ("down", order[:MOVERS])):
        moves = [
            f"  {before[row]:+.2f} to {after[row]:+.2f}  {_row_name(lexicon, row)}"
            for row in rows
            if abs(after[row] - before[row]) >= 0.01
        ]
        yield from [f"Moved {label} most:", *moves] if moves else ()


def _row_name(lexicon: Lexicon, row: int) -> str:
    if row >= SENSE_COUNT:
        return lexicon.words[row - SENSE_COUNT]
    glossary = load_glossary()
    return shorten(f"{glossary.names[row]}: {glossary.glosses[row]}", 76, placeholder=" ...")
