"""Static word vectors, from a spaCy pipeline that has them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
from spacy.vocab import Vocab

COMMON_RANK = 300
"""Words about this frequent count half in a gloss's vector."""


class WordVectors:
    """Centred unit vectors of lower-case words. Methods return (word or text, dimension)."""

    def __init__(self, vocab: Vocab, frequent: Sequence[str] = ()) -> None:
        """The vectors' own order says nothing of frequency, so `frequent` must give it."""
        listed = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
        words = (word for word in chain(frequent, sorted(listed)) if word == word.lower())
        rows = {word: listed[word] for word in words if word in listed}
        self.ranks = {word: rank for rank, word in enumerate(rows)}
        """Lower-case words, the frequent ones first."""
        table = unit_rows(np.asarray(vocab.vectors.data)[list(rows.values())])
        self._table = unit_rows(table - table[: 50_000 if frequent else None].mean(axis=0))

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


def rank_words(corpora: Iterable[Iterable[str]]) -> list[str]:
    """Most frequent first. The mean of square roots favours words that every corpus uses."""
    scores: dict[str, float] = defaultdict(float)
    for texts in corpora:
        counts = Counter(word for text in texts for word in re.findall("[a-z]+", text.lower()))
        total = counts.total()
        for word, count in counts.items():
            scores[word] += (count / total) ** 0.5
    return sorted(scores, key=lambda word: (-scores[word], word))


def word_frequencies(count: int) -> np.ndarray:
    """By rank: about how often the words occur, in no particular unit."""
    return 1 / (np.arange(count) + 200)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


def principal_components(matrix: np.ndarray, count: int) -> np.ndarray:
    """The projection that keeps most of the rows' variance."""
    return np.linalg.eigh(matrix.T @ matrix)[1][:, ::-1][:, :count]
