"""What a report needs to know of a corpus, gathered in one pass and in bounded memory."""

import heapq
import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..doc.store import annotations
from ..lexicon.emotions import SCALE
from ..reading import Review
from .table import leading_emotion
from .words import Look, marked_words, phrase_continuations

SAMPLE_TEXTS = 30_000
SAMPLE_CHARACTERS = 12_000_000
TONE_MARGIN = 0.05
_BATCH = 64
_EXTREMES = 5
_MOST_BANDS = 10


class Meaning(NamedTuple):
    word: str
    sense: str
    emotion: str
    vector: tuple[int, ...]


class ListedText(NamedTuple):
    number: int
    review: Review
    orientation: float
    emotion: str
    marks: list[tuple[int, int, Meaning, Look]]


@dataclass
class Group:
    """Sums over the texts that are rated from `low` to `high`."""

    sums: np.ndarray  # the orientation, then each emotion
    texts: int = 0
    low: float = 0
    high: float = 0

    @property
    def label(self) -> str:
        return f"{self.low:g}" if self.low == self.high else f"{self.low:g}–{self.high:g}"

    @property
    def orientation(self) -> float:
        return float(self.sums[0] / self.texts)

    @property
    def emotions(self) -> np.ndarray:
        return self.sums[1:] / self.texts


@dataclass
class Ranking:
    """The texts with the highest keys, as many as fit."""

    most_texts: int
    most_characters: float = float("inf")
    _heap: list[tuple[tuple[float, ...], ListedText]] = field(default_factory=list)
    _characters: int = 0
    _floor: tuple[float, ...] = ()

    def offer(self, key: tuple[float, ...], text: ListedText) -> None:
        if key < self._floor:  # or short texts would slip into the room that a long one left
            return
        heapq.heappush(self._heap, (key, text))
        self._characters += len(text.review.text)
        while len(self._heap) > self.most_texts or self._characters > self.most_characters:
            self._floor, dropped = heapq.heappop(self._heap)
            self._characters -= len(dropped.review.text)

    def __contains__(self, key: tuple[float, ...]) -> bool:
        return any(key == held for held, _ in self._heap)

    def best(self) -> list[ListedText]:
        return [text for _, text in sorted(self._heap, reverse=True)]


class Summary:
    def __init__(self, emotion_names: Sequence[str], prefix: str = "") -> None:
        self.emotion_names = tuple(emotion_names)
        self.count = self.positive = self.negative = 0
        self.sample = Ranking(SAMPLE_TEXTS, SAMPLE_CHARACTERS)
        self.most_positive, self.most_negative = Ranking(_EXTREMES), Ranking(_EXTREMES)
        self._prefix = prefix
        self._random = random.Random(0)
        self._by_rating: dict[float | None, Group] = {}
        self._meanings: dict[Meaning, Meaning] = {}  # one object for all uses of each
        self._uses: defaultdict[Meaning, int] = defaultdict(int)

    def add(self, results: Iterable[tuple[Doc, Review]]) -> None:
        stream = iter(results)
        while batch := list(islice(stream, _BATCH)):
            continuations = phrase_continuations([doc for doc, _ in batch])
            for (doc, review), continues in zip(batch, continuations, strict=True):
                self._add_one(doc, review, continues)

    def _add_one(self, doc: Doc, review: Review, continues: Sequence[bool]) -> None:
        found = annotations(doc, self._prefix)
        orientation, emotions = found.orientation(), found.emotions()
        values = np.array([orientation, *emotions.values()])
        group = self._by_rating.setdefault(review.rating, Group(np.zeros(len(values))))
        group.sums += values
        group.texts += 1

        marks = []
        for word in marked_words(doc, found, continues):
            written = review.text[word.start : word.end].lower()
            meaning = Meaning(written, word.sense, word.emotion, word.vector)
            meaning = self._meanings.setdefault(meaning, meaning)
            self._uses[meaning] += not word.look.is_turned
            marks.append((word.start, word.end - word.start, meaning, word.look))

        self.count += 1
        shown = round(orientation, 2)
        text = ListedText(self.count, review, shown, leading_emotion(emotions), marks)
        self.sample.offer((self._random.random(),), text)
        if abs(shown) > TONE_MARGIN:
            self.positive += shown > 0
            self.negative += shown < 0
            ranking = self.most_positive if shown > 0 else self.most_negative
            # The text's hash breaks ties, and gives a repeated text the same key.
            key = abs(shown), len(marks), zlib.crc32(review.text.encode())
            if key not in ranking:
                ranking.offer(key, text)

    def overall(self) -> Group:
        return self._merged(list(self._by_rating))

    def bands(self) -> list[Group]:
        """A group for each rating or, where there are many, for each tenth of the scale."""
        ratings = sorted(rating for rating in self._by_rating if rating is not None)
        if len(ratings) <= _MOST_BANDS + 1:
            return [self._merged([rating]) for rating in ratings]
        places = (np.array(ratings) - ratings[0]) * _MOST_BANDS // (ratings[-1] - ratings[0])
        places = np.minimum(places, _MOST_BANDS - 1)
        return [self._merged(np.array(ratings)[places == p].tolist()) for p in np.unique(places)]

    def drivers(self, most: int) -> list[list[tuple[str, int, float]]]:
        """For each emotion, the words that bring the most of it: (word, uses, uses * strength)."""
        totals: dict[str, dict[str, tuple[int, float]]] = {name: {} for name in self.emotion_names}
        for (word, _, emotion, vector), uses in self._uses.items():
            if emotion and uses:
                count, weight = totals[emotion].get(word, (0, 0))
                totals[emotion][word] = count + uses, round(weight + uses * max(vector) / SCALE, 3)
        return [
            heapq.nlargest(most, ((w, *total) for w, total in words.items()), key=lambda x: x[2])
            for words in totals.values()
        ]

    def _merged(self, ratings: Sequence[float | None]) -> Group:
        groups = [self._by_rating[rating] for rating in ratings]
        sums = np.sum([group.sums for group in groups], axis=0)
        return Group(sums, sum(group.texts for group in groups), ratings[0] or 0, ratings[-1] or 0)
