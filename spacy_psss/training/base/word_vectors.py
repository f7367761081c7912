"""Static word vectors, from a spaCy pipeline that has them."""

import re
from collections.abc import Iterable

import numpy as np
from spacy.vocab import Vocab

from .wordnet import Synset

COMMON_RANK = 300
"""Words about this frequent count half in a gloss's vector."""


class WordVectors:
    def __init__(self, vocab: Vocab) -> None:
        by_row = sorted(vocab.vectors.key2row.items(), key=lambda item: item[1])
        rows = {word: row for key, row in by_row if (word := vocab.strings[key]) == word.lower()}
        self.ranks = {word: rank for rank, word in enumerate(rows)}
        """Lower-case words, most frequent first."""
        table = unit_rows(np.asarray(vocab.vectors.data)[list(rows.values())])
        self._table = unit_rows(table - table[:50_000].mean(axis=0))

    def of_words(self, words: Iterable[str]) -> np.ndarray:
        """Zeros for a word that has no vector."""
        ranks = np.array([self.ranks.get(word, -1) for word in words])
        return self._table[ranks] * (ranks >= 0)[:, None]

    def of_texts(self, texts: Iterable[str]) -> np.ndarray:
        vectors = []
        for text in texts:
            words = re.findall("[a-z]+", text.lower())
            ranks = np.array([self.ranks[word] for word in words if word in self.ranks], dtype=int)
            vectors.append((ranks / (ranks + COMMON_RANK)).astype(np.float32) @ self._table[ranks])
        return unit_rows(np.array(vectors))

    def of_glosses(self, synsets: Iterable[Synset]) -> np.ndarray:
        return self.of_texts(" ".join([*s.lemmas, s.definition, *s.examples]) for s in synsets)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


def principal_components(matrix: np.ndarray, count: int) -> np.ndarray:
    """The projection that keeps most of the rows' variance."""
    return np.linalg.eigh(matrix.T @ matrix)[1][:, ::-1][:, :count]
