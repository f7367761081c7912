"""The default answer model: a small network, and a linear model on word n-grams."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from ..storage import DATA, read_archive, unpack_strings
from .inputs import Inputs, encode, line_up
from .network import forward
from .reading import Reading
from .text import BatchText
from .vocabulary import Vocabulary

KIND, BUNDLED = "answer model", DATA / "answers.npz"
MOST_EXCHANGES = 24
"""In one pass, which then stays in the processor's cache."""


class AnswerModel:
    """Scores exchanges with numpy alone. It has learned from people and from the transformer."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = dict(arrays)
        self.vocabulary = Vocabulary(unpack_strings(arrays["words"]), arrays["scale_vectors"])

    def judge(self, text: BatchText, readings: list[Reading]) -> np.ndarray:
        """Scores of shape (readings, CLASSES), before calibration."""
        lines = [line_up(reading, self.vocabulary) for reading in readings]
        starts = range(0, len(lines), MOST_EXCHANGES)
        return np.concatenate(
            [self.scores(encode(text, lines[start : start + MOST_EXCHANGES])) for start in starts]
        )

    def scores(self, inputs: Inputs) -> np.ndarray:
        arrays = self.arrays
        vectors = arrays["vectors"].take(inputs.rows, axis=0) * arrays["vector_step"]
        sums = arrays["ngrams"].take(inputs.ngrams.T, axis=0).sum(axis=0, dtype=np.int32)
        return forward(arrays, vectors, inputs) + sums * arrays["ngram_step"] * ngram_scale(inputs)


def ngram_scale(inputs: Inputs) -> np.ndarray:
    """Of shape (exchanges, 1). It keeps a long reply from being surer than a short one."""
    return (inputs.token_signals[..., -1:].sum(axis=1) + 1) ** -0.5


@cache
def load_model() -> AnswerModel:
    return AnswerModel(read_archive(KIND, BUNDLED).arrays)
