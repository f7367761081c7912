"""What a report keeps of a corpus: a few facts on every text, and a sample of the texts."""

import heapq
import random
import sys
from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from spacy.tokens import Doc

from ..doc.opinions import opinions
from ..doc.store import annotations
from ..reading import Review
from .words import Mark, marks

SAMPLE_TEXTS = 30_000
SAMPLE_CHARACTERS = 12_000_000
_EXTREMES = 3


class Opinion(NamedTuple):
    """Praise of a topic or a complaint about it. `places` are the target's and its own bounds."""

    topic: str
    side: str
    emotion: str
    words: str
    places: tuple[int, int, int, int]


class Reading(NamedTuple):
    """What one text says, in plain values that pass quickly between processes."""

    tone: str
    orientation: float
    emotion: str
    opinions: tuple[Opinion, ...]
    marks: list[Mark]


class Facts(NamedTuple):
    """What the figures count of one text."""

    tone: str
    emotion: str
    words: tuple[str, ...]
    """The marked words that convey `emotion`."""
    opinions: tuple[Opinion, ...]
    rating: float | None
    group: str
    day: date | None


class Listed(NamedTuple):
    """A text that goes into the page."""

    number: int
    review: Review
    reading: Reading
    facts: Facts


def read_docs(results: Iterable[tuple[Doc, Review]], prefix: str) -> list[Reading]:
    return [_read(doc, prefix) for doc, _ in results]


def _read(doc: Doc, prefix: str) -> Reading:
    found = annotations(doc, prefix)
    said = tuple(
        Opinion(
            x["topic"],
            "praise" if x["orientation"] > 0 else "complaint",
            x["emotion"],
            x["opinion"].lower(),
            (x["target_start"], x["target_end"], x["opinion_start"], x["opinion_end"]),
        )
        for x in opinions(doc, found)
        if x["topic"]
    )
    return Reading(found.tone(), found.orientation(), found.emotion(), said, [*marks(doc, found)])


class Summary:
    """Gathers the texts of a corpus as they come. `facts` has an item for each."""

    def __init__(self) -> None:
        self.facts: list[Facts] = []
        self._strongest: dict[str, list[tuple[tuple[float, int], Listed]]] = {
            "positive": [],
            "negative": [],
        }
        self._random = random.Random(0)
        self._sample: list[tuple[float, Listed]] = []
        self._characters, self._lowest_draw = 0, 0.0

    def add(
        self, review: Review, reading: Reading, group: str = "", day: date | None = None
    ) -> None:
        tone, _, emotion, said, marked = reading
        words = sorted({sys.intern(mark.word) for mark in marked if mark.emotion == emotion})
        facts = Facts(tone, emotion, tuple(words), said, review.rating, group, day)
        text = Listed(len(self.facts), review, reading, facts)
        self.facts.append(facts)
        self._offer(text)
        self._rank(text)

    def sample(self) -> list[Listed]:
        """All texts if they fit, in their own order."""
        return sorted(text for _, text in self._sample)

    def strongest(self) -> dict[str, list[Listed]]:
        """The most "positive" and the most "negative" texts."""
        return {tone: [text for _, text in ranked] for tone, ranked in self._strongest.items()}

    def topic_counts(self) -> Counter[str]:
        return Counter(opinion.topic for facts in self.facts for opinion in facts.opinions)

    def _offer(self, text: Listed) -> None:
        draw = self._random.random()
        if draw < self._lowest_draw:  # or short texts would slip into the room that a long one left
            return
        heapq.heappush(self._sample, (draw, text))
        self._characters += len(text.review.text)
        while len(self._sample) > SAMPLE_TEXTS or self._characters > SAMPLE_CHARACTERS:
            self._lowest_draw, dropped = heapq.heappop(self._sample)
            self._characters -= len(dropped.review.text)

    def _rank(self, text: Listed) -> None:
        """A text is among the strongest only if marked words show why."""
        ranked, orientation = self._strongest.get(text.reading.tone), text.reading.orientation
        shown = sum(mark.orientation * orientation > 0 for mark in text.reading.marks)
        if (
            ranked is not None
            and shown
            and all(x.review.text != text.review.text for _, x in ranked)
        ):
            entry = (round(abs(orientation), 2), shown), text
            ranked[:] = heapq.nlargest(_EXTREMES, [*ranked, entry], key=lambda pair: pair[0])
