"""The systems that the papers compare with. They know words, not senses; NaN is unknown."""

from collections.abc import Callable, Iterable
from functools import partial
from statistics import mode

import numpy as np

from spacy_psss.answers.verdicts import YES
from spacy_psss.training.published.orientation import NEGATIVE_WORDS, POSITIVE_WORDS
from spacy_psss.training.published.text import NO_WORD, TaggedCorpus, by_rating

from .tasks import Outcome, Tasks

SMOOTHING = 0.01
"""Added to each count, for pairs that never occur together."""

Association = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""Of two arrays of places in the vocabulary, pair by pair."""


def score_baselines(
    text: TaggedCorpus, tasks: Tasks, lsa: np.ndarray, window: int
) -> dict[str, Outcome]:
    words = _find(text, tasks.signs)
    asked, replied = (_find(text, side) for side in tasks.adjectives)
    associations: dict[str, Association] = {
        "PMI": partial(pmi, text, window),
        "LSA": partial(cosine, lsa),
    }
    outcomes = {
        name: {"orientation": tasks.score_orientations(orientations(text, association, words))}
        | tasks.score_answers(association(asked, replied))
        for name, association in associations.items()
    }
    ratings = np.append(expected_ratings(text), np.nan)  # NO_WORD selects the last
    commonest = mode(pair.answer for pair in tasks.pairs)
    return outcomes | {
        "Expected rating": {"orientation": tasks.score_orientations(ratings[words])},
        "de Marneffe et al.": tasks.score_answers(entailment(ratings[asked], ratings[replied])),
        "Majority class": {
            "orientation": tasks.score_orientations(np.full(len(words), mode(tasks.signs.values())))
        }
        | tasks.score_answers(np.full(len(asked), 1 if commonest == YES else -1)),
    }


def pmi(text: TaggedCorpus, window: int, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Equation 5 of 2012."""
    counts = text.cooccurrences(window)
    # Each use of a word makes a pair with each other place of its window.
    expected = text.frequencies[words] * text.frequencies[others] * window / len(text.words)
    return _where_known(words, others, np.log2((counts[words, others] + SMOOTHING) / expected))


def cosine(vectors: np.ndarray, words: np.ndarray, others: np.ndarray) -> np.ndarray:
    return _where_known(words, others, (vectors[words] * vectors[others]).sum(axis=1))


def orientations(text: TaggedCorpus, association: Association, words: np.ndarray) -> np.ndarray:
    """Turney and Littman's SO."""
    positive, negative = (
        np.sum(
            [association(words, np.full_like(words, other)) for other in side[side != NO_WORD]], 0
        )
        for side in (_find(text, POSITIVE_WORDS), _find(text, NEGATIVE_WORDS))
    )
    return positive - negative


def expected_ratings(text: TaggedCorpus) -> np.ndarray:
    """By word: its mean rating if all ratings had as many words, from the middle of the scale."""
    ratings = np.unique(text.stars)
    counts = (text.words_by_review @ by_rating(text.stars, ratings)).toarray().astype(float)
    rates = counts / counts.sum(axis=0)
    return rates @ (ratings - (ratings[0] + ratings[-1]) / 2) / rates.sum(axis=1)


def entailment(asked: np.ndarray, replied: np.ndarray) -> np.ndarray:
    """de Marneffe's rule: 1 if the reply is of the same sign and at least as strong, else -1."""
    agrees = (asked * replied > 0) & (np.abs(replied) >= np.abs(asked))
    return np.where(np.isnan(asked * replied), np.nan, np.where(agrees, 1, -1))


def _find(text: TaggedCorpus, words: Iterable[str]) -> np.ndarray:
    return np.array([text.find(word) for word in words])


def _where_known(words: np.ndarray, others: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.where((words == NO_WORD) | (others == NO_WORD), np.nan, values)
