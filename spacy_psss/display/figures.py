"""The report's figures. Each is a count of texts, so each can lead to a list of them."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from .summary import Facts, Opinion

SMALL_GROUP = 30
"""With fewer texts, a share can be off by 18 points or more."""
MOST_TOPICS = 20
_MOST_BANDS = 10
_CHANCE = 1.96  # standard errors

Key = TypeVar("Key", bound=Hashable)


class Topic(NamedTuple):
    """One side of a topic: how many texts take it, and their commonest emotions and words."""

    name: str
    texts: int
    emotions: list[str]
    words: list[str]


class Part:
    """Some of the corpus's texts, and the filters that select them in the page."""

    def __init__(
        self,
        label: str,
        facts: Sequence[Facts],
        folded: Mapping[str, str],
        filters: Mapping[str, str] | None = None,
    ) -> None:
        self.label, self.facts, self.filters = label, facts, filters or {}
        self.size, self.is_small = len(facts), len(facts) < SMALL_GROUP
        self.tones = Counter(text.tone for text in facts)
        self.emotions = Counter(text.emotion for text in facts)
        self._folded = folded

    def split(self, key: Callable[[Facts], Key | None]) -> dict[Key, list[Facts]]:
        """The texts by their key, without those that have none."""
        groups = defaultdict(list)
        for text in self.facts:
            if (value := key(text)) is not None:
                groups[value].append(text)
        return groups

    def part(self, name: str, label: str, facts: Sequence[Facts]) -> "Part":
        return Part(label, facts, self._folded, {name: label})

    def topics(self, side: str) -> list[Topic]:
        """The commonest topics of "praise" or of "complaint"."""
        topics = []
        for name in commonest(self.topic_texts[side], MOST_TOPICS):
            said = self._opinions[side, name]
            emotions = commonest(Counter(x.emotion for x in said if x.emotion), 2)
            words = commonest(Counter(x.words for x in said), 3)
            topics.append(Topic(name, self.topic_texts[side][name], emotions, words))
        return topics

    def words(self, emotion: str, most: int) -> list[tuple[str, int]]:
        """The words that convey the emotion in most of the texts that it leads."""
        counts = Counter(w for text in self.facts if text.emotion == emotion for w in text.words)
        return [(word, counts[word]) for word in commonest(counts, most)]

    @cached_property
    def topic_texts(self) -> dict[str, Counter[str]]:
        """By side and topic, how many texts have such an opinion."""
        counts: dict[str, Counter[str]] = {"praise": Counter(), "complaint": Counter()}
        for text in self.facts:
            for side, topic in {(x.side, self._folded[x.topic]) for x in text.opinions}:
                counts[side][topic] += 1
        return counts

    @cached_property
    def _opinions(self) -> dict[tuple[str, str], list[Opinion]]:
        found = defaultdict(list)
        for text in self.facts:
            for opinion in text.opinions:
                found[opinion.side, self._folded[opinion.topic]].append(opinion)
        return found


def commonest(counts: Mapping[str, int], most: int) -> list[str]:
    return sorted(counts, key=lambda name: (-counts[name], name))[:most]


def top_share(parts: Sequence[Part], side: str) -> float:
    """The largest share that a topic has in any part. Small parts count only if all are small."""
    counted = [part for part in parts if not part.is_small] or parts
    return max(max(part.topic_texts[side].values(), default=1) / part.size for part in counted)


def rating_bands(ratings: Iterable[float]) -> dict[float, str]:
    """Each rating's label, lowest first: itself or, among many, that of its tenth of the scale."""
    ordered = sorted(ratings)
    if len(ordered) <= _MOST_BANDS + 1:
        return {rating: f"{rating:g}" for rating in ordered}
    bands = defaultdict(list)
    for rating in ordered:
        tenth = (rating - ordered[0]) * _MOST_BANDS // (ordered[-1] - ordered[0])
        bands[min(tenth, _MOST_BANDS - 1)].append(rating)
    return {
        rating: f"{band[0]:g}" + f"–{band[-1]:g}" * (len(band) > 1)
        for band in bands.values()
        for rating in band
    }


class Trend(NamedTuple):
    """A count in each period, and its share of the texts in the earlier and the later half."""

    counts: list[int]
    peak: float
    earlier: float
    later: float
    verdict: str


def trend(periods: Sequence[Part], count: Callable[[Part], int]) -> Trend:
    counts, sizes = [count(period) for period in periods], [period.size for period in periods]
    half = len(periods) // 2
    texts = sum(sizes[:half]), sum(sizes[half:])
    earlier, later = sum(counts[:half]) / max(texts[0], 1), sum(counts[half:]) / texts[1]
    share = sum(counts) / sum(sizes)
    if min(texts) < SMALL_GROUP:
        verdict = "too few texts to tell"
    elif abs(later - earlier) > _CHANCE * math.sqrt(
        share * (1 - share) * sum(1 / n for n in texts)
    ):
        verdict = "rising" if later > earlier else "falling"
    else:
        verdict = "no clear change"
    # A period of two texts must not set the scale for the others.
    shares = [n / size for n, size in zip(counts, sizes, strict=True) if size >= SMALL_GROUP]
    shares = shares or [n / size for n, size in zip(counts, sizes, strict=True) if size]
    return Trend(counts, max(shares), earlier, later, verdict)
