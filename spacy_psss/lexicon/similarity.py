"""The papers' sentiment similarity, and searches for words by feeling."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..english.spelling import normalize
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import NO_SENSE, PARTS_OF_SPEECH, load_inventory
from .emotions import FAINTEST, SCALE
from .entries import SENSE_NAME, Entry

COMMON_WORDS = 16_000
KIN_RELATIONS = ("similar", "also", "derivation", "verb_group")
KINSHIP_WEIGHT = 0.3
RARITY_PENALTY = 0.08
OTHER_CLASS_PENALTY = 0.1
SAME_FAMILY_LETTERS = 5


class Headwords(NamedTuple):
    """The common words that a search ranks."""

    words: list[str]
    owners: np.ndarray
    """With `rows` and `shares`: the entries of all the words, end to end."""
    rows: np.ndarray
    shares: np.ndarray
    parts: np.ndarray
    emotions: np.ndarray


def standardize(vectors: np.ndarray) -> np.ndarray:
    """Scale so that a dot product is a Pearson correlation; a flat vector correlates 0."""
    centred = vectors - vectors.mean(axis=-1, keepdims=True)
    lengths = np.linalg.norm(centred, axis=-1, keepdims=True)
    return centred / np.where(lengths > 0, lengths, 1)


def sentiment_similarity(
    x: np.ndarray, not_x: np.ndarray, y: np.ndarray, not_y: np.ndarray
) -> np.ndarray:
    """SS (equation 18 of 2013) of standardized vectors, along the last axis.

    A missing antonym is a row of NaN. With none on either side, the second term is 0.
    """
    rivals = np.fmax((x * not_y).sum(axis=-1), (not_x * y).sum(axis=-1))
    return (x * y).sum(axis=-1) - np.where(np.isnan(rivals), 0, rivals)


class Similarity:
    """Compares the entries of one lexicon, whose arrays it is given."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._arrays = arrays
        # The published models compare their own vectors, which `emotions` only rescales.
        self._vectors = arrays.get("vectors", arrays["emotions"])

    def between(self, x: Entry, y: Entry) -> float:
        return float(np.clip(sentiment_similarity(*self.poles(x), *self.poles(y)), -2, 2))

    def poles(self, entry: Entry) -> tuple[np.ndarray, np.ndarray]:
        """The standardized vectors of an entry and of its antonyms."""
        own = standardize(entry.shares @ self._vectors[entry.rows])
        antonyms = load_inventory().antonyms_of(entry.rows, self._arrays["known"])
        shares = entry.shares * (antonyms != NO_SENSE)
        opposite = standardize(shares @ self._vectors[antonyms]) if shares.any() else own * np.nan
        if entry.is_opposite:
            return (opposite if shares.any() else -own), own
        return own, opposite

    def nearest_words(
        self, x: str, entry: Entry, target: np.ndarray, n: int
    ) -> list[tuple[str, float]]:
        """Rank by distance between emotion vectors, which unlike correlation minds strength.

        Kin in WordNet rank higher: among hundreds of joyful words, they mean the same too.
        """
        headwords = self._headwords
        if target.max() < FAINTEST:
            return []
        lengths = np.linalg.norm(headwords.emotions, axis=1) + np.linalg.norm(target)
        closeness = 1 - np.linalg.norm(headwords.emotions - target, axis=1) / lengths
        kinship = np.bincount(headwords.owners, headwords.shares * self._kin(entry)[headwords.rows])
        scores = closeness * (1 - KINSHIP_WEIGHT + KINSHIP_WEIGHT * np.sqrt(kinship))
        scores -= RARITY_PENALTY * np.linspace(0, 1, len(scores))
        own_part = headwords.parts[headwords.owners[headwords.rows == entry.rows[0]]][:1]
        if len(own_part):
            scores -= OTHER_CLASS_PENALTY * (headwords.parts != own_part)
        scores *= (headwords.emotions.max(axis=1) >= FAINTEST) & (closeness > 0.5)
        name = SENSE_NAME.fullmatch(x)
        return self._best(scores, n, [normalize(name[1] if name else x).strip()])

    def top_words(self, emotion: int, n: int) -> list[tuple[str, float]]:
        return self._best(self._headwords.emotions[:, emotion], n, [])

    def _best(self, scores: np.ndarray, n: int, taken: list[str]) -> list[tuple[str, float]]:
        ranked = (i for i in np.argsort(-scores, kind="stable").tolist() if scores[i] > 0)
        found = ((self._headwords.words[i], round(float(scores[i]), 3)) for i in ranked)
        return list(islice(_one_per_family(found, taken), max(n, 0)))

    def _kin(self, entry: Entry) -> np.ndarray:
        """By row: 1 for the entry's main senses, and less for each step away in WordNet."""
        kin = np.zeros(len(self._vectors))
        if not entry.is_opposite:
            kin[entry.rows] = entry.shares / entry.shares.max()
        senses, others = np.concatenate([load_glossary().relation(r) for r in KIN_RELATIONS]).T
        for _ in range(2):
            (reached,) = kin[senses].nonzero()
            np.maximum.at(kin, others[reached], 0.5 * kin[senses[reached]])
        return kin

    @cached_property
    def _headwords(self) -> Headwords:
        inventory, words = load_inventory(), load_glossary().headwords[:COMMON_WORDS]
        owners, rows, shares, parts = inventory.senses_of_many(inventory.forms(words))
        shares *= self._arrays["known"][rows]
        shares /= np.maximum(np.bincount(owners, shares), 1e-12)[owners]
        columns = self._arrays["emotions"][rows].T * (shares / SCALE)
        emotions = np.stack([np.bincount(owners, column) for column in columns], axis=1)
        by_part = np.bincount(
            owners * PARTS_OF_SPEECH + parts, shares, len(words) * PARTS_OF_SPEECH
        )
        main_parts = by_part.reshape(-1, PARTS_OF_SPEECH).argmax(axis=1)
        return Headwords(words, owners, rows, shares, main_parts, emotions)


def _one_per_family(
    found: Iterable[tuple[str, float]], taken: list[str]
) -> Iterator[tuple[str, float]]:
    """Keep "happy" and drop "happily" after it."""
    stems = [_stem(word) for word in taken]
    for word, score in found:
        stem = _stem(word)
        if not any(stem.startswith(other) or other.startswith(stem) for other in stems):
            stems.append(stem)
            yield word, score


def _stem(word: str) -> str:
    return (word.rstrip("ey") if len(word) > 3 else word)[:SAME_FAMILY_LETTERS]
