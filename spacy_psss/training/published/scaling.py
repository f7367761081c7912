"""From a published model's vectors to a Lexicon that a pipeline can use."""

from collections.abc import Sequence

import numpy as np

from ...errors import CorpusError
from ...inventory import SENSE_COUNT, load_inventory
from ...lexicon import Lexicon
from ..assemble import assemble_lexicon
from ..confidence import rating_sides
from .orientation import NEGATIVE_WORDS, POSITIVE_WORDS, Space
from .synsets import FEWEST_USES, NO_ROW, Synsets, row_shares
from .text import by_rating, divide

HALF_TRUSTED_REVIEWS = 50
HALF_TRUSTED_WORDS = 10
UNSEEDED_TRUST = 0.25
FULL_STRENGTH_QUANTILE = 0.99


def make_lexicon(
    synsets: Synsets, vectors: np.ndarray, trust: np.ndarray, emotion_names: Sequence[str]
) -> Lexicon:
    """`trust` damps each row's `emotions`. It has no part in similarity or orientation."""
    text = synsets.text
    vectors = _fill_unused(vectors)
    space = Space(synsets, vectors)
    for side, words in zip(space.paradigms(), (POSITIVE_WORDS, NEGATIVE_WORDS), strict=True):
        if not side:
            raise CorpusError(
                "These reviews are too few for a published model: it needs evidence for one of "
                f"the words {', '.join(words)}. Give it more, or use the default model."
            )
    first_unlisted = SENSE_COUNT + len(text.forms)
    unlisted = np.flatnonzero(vectors[first_unlisted:].any(axis=1))
    rows = np.concatenate([np.arange(SENSE_COUNT), first_unlisted + unlisted])
    antonyms = np.full(len(rows), NO_ROW)
    antonyms[:SENSE_COUNT] = load_inventory().antonyms[:SENSE_COUNT]
    known = vectors[rows].any(axis=1)
    deviations = relative_deviations(vectors[rows])
    emotions = scale_emotions(deviations, trust[rows])
    ratings = np.unique(text.stars)
    return assemble_lexicon(
        emotion_names=emotion_names,
        words=[text.unlisted[place] for place in unlisted],
        emotions=emotions,
        orientations=np.nan_to_num(space.orientations(np.stack([rows, antonyms], axis=1))),
        intensities=emotions.max(axis=1),
        known=known,
        ratings=ratings.tolist(),
        counts=(text.rows_by_review @ by_rating(text.stars, ratings))[rows].toarray(),
        meta={"corpus": {"reviews": len(text.stars), "tokens": text.token_count}},
        vectors=deviations.astype(np.float16),
    )


def relative_deviations(vectors: np.ndarray) -> np.ndarray:
    """Each vector over its mean, less 1. That changes no correlation, and keeps in 16 bits."""
    centred = vectors - vectors.mean(axis=1, keepdims=True)
    return divide(centred, np.abs(vectors).mean(axis=1, keepdims=True))


def scale_emotions(deviations: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """From 0 to 1: how far each emotion stands above the row's mean."""
    excess = np.maximum(deviations, 0) * trust[:, None]
    leading = excess.max(axis=1)
    unit = np.quantile(leading[leading > 0], FULL_STRENGTH_QUANTILE) if leading.any() else 1
    return np.tanh(excess / unit)


def trust_by_ratings(synsets: Synsets) -> np.ndarray:
    """Trust by use, times how one-sided the row's reviews are: topics have strong vectors too."""
    sides = rating_sides(synsets.text.stars)
    uses = synsets.text.rows_by_review > 0
    low, high = (
        synsets.kindred @ (uses @ (sides == s).astype(float)) / np.sum(sides == s) for s in (-1, 1)
    )
    return _trust_by_use(synsets) * divide(np.abs(high - low), high + low)


def trust_by_seeds(synsets: Synsets, vectors: np.ndarray, is_seed: np.ndarray) -> np.ndarray:
    """Trust by use, and more where the row's words are seeds of its leading emotion."""
    seeded = (row_shares(synsets.members) @ is_seed)[
        np.arange(len(vectors)), vectors.argmax(axis=1)
    ]
    return _trust_by_use(synsets) * (UNSEEDED_TRUST + (1 - UNSEEDED_TRUST) * np.sqrt(seeded))


def _trust_by_use(synsets: Synsets) -> np.ndarray:
    """By row, 0 to 1. A vector from few reviews or few words is mostly chance, or one idiom."""
    text = synsets.text
    reviews = synsets.kindred @ (text.rows_by_review > 0).sum(axis=1)
    words = synsets.members @ np.minimum(text.frequencies / FEWEST_USES, 1)
    return reviews / (reviews + HALF_TRUSTED_REVIEWS) * words / (words + HALF_TRUSTED_WORDS)


def _fill_unused(vectors: np.ndarray) -> np.ndarray:
    """An emotion that is 0 for every word would make all words correlate. Give it their means."""
    is_used = vectors.any(axis=0)
    return np.where(is_used, vectors, vectors.sum(axis=1, keepdims=True) / max(is_used.sum(), 1))
