"""The bundled answer model: a network and word n-grams, mixed with the rules and calibrated."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from ..lexicon.similarity import standardize
from ..storage import DATA, read_archive, unpack_strings
from .inputs import Inputs, encode, line_up
from .network import CLASSES, forward
from .reading import HEDGE, MODEL, Reading
from .text import BatchText
from .vocabulary import Vocabulary

KIND = "answer model"
MOST_EXCHANGES = 24
"""In one pass, which then stays in the processor's cache."""
SUPPORT = np.array([1, -1, 1, 0])
"""How evidence for yes bears on each of CLASSES."""


class AnswerModel:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = dict(arrays)
        self.vocabulary = Vocabulary(unpack_strings(arrays["words"]), arrays["scale_vectors"])

    def scores(self, text: BatchText, readings: list[Reading]) -> np.ndarray:
        """By exchange: the network's scores of CLASSES, and those of the n-grams.

        They are 0 where the rules decide.
        """
        scores = np.zeros((len(readings), 2, len(CLASSES)))
        open_ones = [i for i, reading in enumerate(readings) if reading.ground in (HEDGE, MODEL)]
        for start in range(0, len(open_ones), MOST_EXCHANGES):
            chosen = open_ones[start : start + MOST_EXCHANGES]
            inputs = encode(text, [line_up(readings[i], self.vocabulary) for i in chosen])
            scores[chosen] = np.array([self._network(inputs), self._ngrams(inputs)]).swapaxes(0, 1)
        return scores

    def probabilities(self, text: BatchText, readings: list[Reading]) -> list[list[float]]:
        weights = self.arrays["mixture"].take([reading.ground for reading in readings], axis=0)
        evidence = np.array([reading.evidence for reading in readings])
        odds = np.exp(mix(weights, self.scores(text, readings), evidence, SUPPORT))
        return (odds / odds.sum(axis=1, keepdims=True)).tolist()

    def closeness(self, first: list[str], second: list[str]) -> float:
        """The best correlation of a word in one list with one in the other; 0 if none is known."""
        rows, units = self.vocabulary.rows, []
        for words in (first, second):
            vectors = self.arrays["vectors"][[rows[w] for w in words if w in rows]]
            units.append(standardize((vectors - self.arrays["centre"]) @ self.arrays["whitener"]))
        return float((units[0] @ units[1].T).max(initial=0))

    def _network(self, inputs: Inputs) -> np.ndarray:
        vectors = self.arrays["vectors"].take(inputs.rows, axis=0) * self.arrays["vector_step"]
        return forward(self.arrays, vectors, inputs)

    def _ngrams(self, inputs: Inputs) -> np.ndarray:
        sums = self.arrays["ngrams"].take(inputs.ngrams.T, axis=0).sum(axis=0, dtype=np.int32)
        return sums * self.arrays["ngram_step"] * ngram_scale(inputs) + self.arrays["ngram_bias"]


def ngram_scale(inputs: Inputs) -> np.ndarray:
    """Keeps a long reply from being surer than a short one."""
    return (inputs.token_signals[..., -1:].sum(axis=1) + 1) ** -0.5


def mix(weights: Any, scores: Any, evidence: Any, support: Any) -> Any:
    """A row of `weights` is for the two scores and the evidence, then has each class's bias."""
    by_model = (weights[:, :2, None] * scores).sum(1)
    return by_model + (weights[:, 2] * evidence)[:, None] * support + weights[:, 3:]


@cache
def load_model() -> AnswerModel:
    return AnswerModel(read_archive(KIND, DATA / "answers.npz").arrays)
