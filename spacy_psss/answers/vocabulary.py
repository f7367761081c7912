"""The words that the answer model knows, and where its adjectives lie on their scales."""

import numpy as np

PADDING, UNKNOWN, SEPARATOR = range(3)
SPECIAL_ROWS = 3
UNIT = 127
"""The length of a scale vector, whose entries are whole numbers."""


class Vocabulary:
    """Adjectives come first: only they have scale vectors, which point apart for opposites."""

    def __init__(self, words: list[str], scale_vectors: np.ndarray) -> None:
        self.rows = dict(zip(words, range(SPECIAL_ROWS, SPECIAL_ROWS + len(words)), strict=True))
        self._scale_vectors = np.pad(scale_vectors, ((SPECIAL_ROWS, 1), (0, 0)))

    def scale_cosines(self, words: list[str]) -> list[float]:
        """Of the first and second word, of the third and fourth, and so on; 0 if one is unknown."""
        rows = [self.rows.get(word, UNKNOWN) for word in words]
        vectors = self._scale_vectors.take(rows, axis=0, mode="clip").astype(np.int32)
        return ((vectors[::2] * vectors[1::2]).sum(axis=1) / UNIT**2).tolist()
