"""The bundled answer model: a network and word n-grams, mixed with the rules and calibrated."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from ..storage import DATA, read_archive, unpack_strings
from .inputs import LENGTHS, Inputs, encode, line_up
from .network import CLASSES, forward
from .reading import Reading
from .text import Text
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

    def scores(self, text: Text, readings: list[Reading]) -> np.ndarray:
        """By exchange: the network's scores of CLASSES, and those of the n-grams."""
        lines = [line_up(reading, self.vocabulary) for reading in readings]
        scores = np.empty((len(lines), 2, len(CLASSES)))
        for shortest, length in zip((0, *LENGTHS), LENGTHS, strict=False):
            fitting = [i for i, line in enumerate(lines) if shortest < len(line.rows) <= length]
            for start in range(0, len(fitting), MOST_EXCHANGES):
                chosen = fitting[start : start + MOST_EXCHANGES]
                inputs = encode(text, [lines[i] for i in chosen], length)
                scores[chosen, 0], scores[chosen, 1] = self._network(inputs), self._ngrams(inputs)
        return scores

    def probabilities(
        self, scores: np.ndarray, grounds: list[int], evidence: list[float]
    ) -> list[list[float]]:
        mixed = np.exp(mix(self.arrays["mixture"][grounds], scores, np.array(evidence), SUPPORT))
        return (mixed / mixed.sum(axis=1, keepdims=True)).tolist()

    def _network(self, inputs: Inputs) -> np.ndarray:
        vectors = self.arrays["vectors"].take(inputs.rows, axis=0) * self.arrays["vector_step"]
        return forward(self.arrays, vectors, inputs)

    def _ngrams(self, inputs: Inputs) -> np.ndarray:
        ngrams = inputs.ngrams.reshape(len(inputs.rows), -1)
        sums = self.arrays["ngrams"].take(ngrams, axis=0).sum(axis=1, dtype=np.int32)
        return sums * self.arrays["ngram_step"] * ngram_scale(inputs) + self.arrays["ngram_bias"]


def ngram_scale(inputs: Inputs) -> np.ndarray:
    """Keeps a long reply from being surer than a short one."""
    return (inputs.in_reply.sum(axis=1) + 1) ** -0.5


def mix(weights: Any, scores: Any, evidence: Any, support: Any) -> Any:
    """A row of `weights` has those of the two scores and of the evidence, then each class's bias."""
    by_model = (weights[:, :2, None] * scores).sum(1)
    return by_model + (weights[:, 2] * evidence)[:, None] * support + weights[:, 3:]


@cache
def load_model() -> AnswerModel:
    return AnswerModel(read_archive(KIND, DATA / "answers.npz").arrays)
