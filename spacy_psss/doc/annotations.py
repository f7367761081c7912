"""The values of one Doc, by token and for any stretch of it."""

import struct
from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from ..annotate.opinions import Pair, bridge_spaces, find_pairs
from ..annotate.pooling import DIGITS, TokenValues, span_orientations, token_values, weighted_means
from ..annotate.records import SCORE_UNIT, sentence_starts
from ..lexicon.emotions import FAINTEST, SCALE, leading_emotion
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import NO_SENSE
from .blocks import Block

CACHED_VECTORS = 20_000


class Annotations:
    """Row `i` of every array and list belongs to token `i`. `end=None` means the Doc's end."""

    def __init__(self, block: Block) -> None:
        (self.emotion_names, self._tone_scale), self.records, self.readings = block

    @cached_property
    def values(self) -> TokenValues:
        """Orientations, emotions and weights in context, as arrays."""
        return token_values(self.records, self.readings, self.emotion_names)

    @cached_property
    def senses(self) -> list[str]:
        names = load_glossary().names
        return [names[i] if i != NO_SENSE else "" for i in self.records["sense"].tolist()]

    @cached_property
    def orientations(self) -> list[float]:
        return self.values.orientations.tolist()

    @cached_property
    def strengths(self) -> list[float]:
        return self.values.strengths.round(DIGITS).tolist()

    @cached_property
    def weights(self) -> list[float]:
        return self.values.weights.tolist()

    @cached_property
    def leans(self) -> list[float]:
        return (self.records["lean"] / SCALE).tolist()

    @cached_property
    def negations(self) -> list[bool]:
        return (self.records["negator"] != 0).tolist()

    @cached_property
    def vectors(self) -> list[dict[str, float] | None]:
        """The senses' own emotions. They are shared between tokens: hand out copies."""
        emotions, read = self.records["emotions"].copy(), _vector_reader(self.emotion_names)
        packed = emotions.view(f"V{emotions[0].nbytes}").ravel().tolist() if emotions.size else []
        flags = self.records["is_scored"].tolist()
        return [read(packed[i]) if is_scored else None for i, is_scored in enumerate(flags)]

    @cached_property
    def leading_emotions(self) -> list[str]:
        return self._leading(self.records["emotions"] / SCALE)

    @cached_property
    def emotions_in_context(self) -> list[str]:
        return self._leading(self.values.emotions)

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        """The first token and the end of each, by full stops and line breaks."""
        starts = sentence_starts(self.records["is_stop"]).nonzero()[0].tolist()
        return list(pairwise([*starts, len(self.records)]))

    @cached_property
    def pairs(self) -> list[Pair]:
        """Opinions with their targets, in the order of the text."""
        if self.readings is None:
            return []
        scores = self.readings["opinion_scores"] / SCORE_UNIT
        bridge_spaces(scores, self.records["word"])
        return list(find_pairs(scores, [end for _, end in self.sentences]))

    def orientation(self, start: int = 0, end: int | None = None) -> float:
        own = self.values.orientations[start:end]
        leans = self.records["lean"][start:end] if self._has_leans else None
        return span_orientations(own, self.values.weights[start:end], leans, [0, len(own)])[0]

    def tones(self, start: int = 0, end: int | None = None) -> dict[str, float]:
        sizes = self.values.strengths[start:end]
        (strength,) = weighted_means(sizes, self.values.weights[start:end], [0, len(sizes)])
        return self._tone_scale.tones(self.orientation(start, end), strength, len(sizes))

    def tone(self, start: int = 0, end: int | None = None) -> str:
        tones = self.tones(start, end)
        is_even = tones["positive"] == tones["negative"]
        return "neutral" if is_even else max(tones, key=tones.__getitem__)

    def emotions(self, start: int = 0, end: int | None = None) -> dict[str, float]:
        weights = self.values.emotion_weights[start:end]
        mean = (weights @ self.values.emotions[start:end] / (weights.sum() or 1)).round(DIGITS)
        return dict(zip(self.emotion_names, mean.tolist(), strict=True))

    def emotion(self, start: int = 0, end: int | None = None) -> str:
        return leading_emotion(self.emotions(start, end))

    @cached_property
    def _has_leans(self) -> bool:
        return bool(np.count_nonzero(self.records["lean"]))

    def _leading(self, emotions: np.ndarray) -> list[str]:
        faintest, names = np.full((len(emotions), 1), FAINTEST - 1e-9), ("", *self.emotion_names)
        return [names[i] for i in np.hstack([faintest, emotions]).argmax(axis=1).tolist()]


@lru_cache(maxsize=4)
def _vector_reader(names: tuple[str, ...]) -> Callable[[bytes], dict[str, float]]:
    unpack = struct.Struct(f"<{len(names)}h").unpack

    @lru_cache(CACHED_VECTORS)
    def read(packed: bytes) -> dict[str, float]:
        return {name: value / SCALE for name, value in zip(names, unpack(packed), strict=True)}

    return read
