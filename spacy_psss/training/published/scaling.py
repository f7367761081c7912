"""From a published model's vectors to a Lexicon that a pipeline can use."""

from collections.abc import Sequence

import numpy as np

from ...errors import CorpusError
from ...lexicon.lexicon import Lexicon
from ...wordnet.inventory import SENSE_COUNT, load_inventory
from ..assemble import assemble_lexicon
from ..lean_fitting import FEWEST_REVIEWS
from .orientation import NEGATIVE_WORDS, POSITIVE_WORDS, Space
from .synsets import Synsets
from .text import by_rating, divide

FULL_STRENGTH_QUANTILE = 0.99


def make_lexicon(
    synsets: Synsets,
    vectors: np.ndarray,
    trust: np.ndarray,
    emotion_names: Sequence[str],
    shares: np.ndarray | None = None,
) -> Lexicon:
    """`trust` damps each row's `emotions`. It has no part in similarity or orientation.

    vectors: (rows, emotions). trust: (rows,), from 0 to 1.
    shares: P(e), (emotions,), where the emotions are not equally common.
    """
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
    is_public = text.different_reviews()[len(text.forms) :] >= FEWEST_REVIEWS
    unlisted = np.flatnonzero(vectors[first_unlisted:].any(axis=1) & is_public)
    rows = np.concatenate([np.arange(SENSE_COUNT), first_unlisted + unlisted])
    antonyms = load_inventory().antonyms_of(np.arange(len(rows)))
    known = vectors[rows].any(axis=1)
    deviations = relative_deviations(vectors[rows], shares)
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


def relative_deviations(vectors: np.ndarray, shares: np.ndarray | None = None) -> np.ndarray:
    """Each vector over its mean, less 1. That changes no correlation, and keeps in 16 bits.

    vectors and the result: (rows, emotions). shares: (emotions,).
    """
    centred = vectors - np.average(vectors, 1, shares, keepdims=True)
    return divide(centred, np.average(np.abs(vectors), 1, shares, keepdims=True))


def scale_emotions(deviations: np.ndarray, trust: np.ndarray) -> np.ndarray:
    """From 0 to 1: how far each emotion stands above the row's mean.

    deviations and the result: (rows, emotions). trust: (rows,).
    """
    excess = np.maximum(deviations, 0) * trust[:, None]
    leading = excess.max(axis=1)
    unit = np.quantile(leading[leading > 0], FULL_STRENGTH_QUANTILE) if leading.any() else 1
    return np.tanh(excess / unit)


def _fill_unused(vectors: np.ndarray) -> np.ndarray:
    """An emotion that is 0 for every word would make all words correlate. Give it their means."""
    is_used = vectors.any(axis=0)
    return np.where(is_used, vectors, vectors.sum(axis=1, keepdims=True) / max(is_used.sum(), 1))
