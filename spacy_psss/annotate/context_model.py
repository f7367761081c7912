"""The context model: what the lexicon's values come to in a sentence."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from ..lexicon.emotions import EMOTIONS, SCALE
from ..lexicon.lexicon import Lexicon, load
from ..storage import DATA, read_archive, unpack_strings
from ..wordnet.inventory import SENSE_COUNT
from .annotator import Batch
from .context_inputs import InputReader
from .network import Network
from .opinions import OPINION_SCORES
from .pooling import RuleValues, ToneScale
from .records import EMOTION_UNIT, READING_TYPE, SCORE_UNIT

KIND = "context model"
ORIENTATION, EMPHASIS, IMPORTANCE, CLARITY = range(4)
CONVEYED = slice(4, 4 + len(EMOTIONS))
OPINIONS = slice(CONVEYED.stop, CONVEYED.stop + OPINION_SCORES)
OUTPUT_UNITS = np.array([48] * 4 + [SCORE_UNIT] * (OPINIONS.stop - 4))
"""The network's outputs are whole numbers. Divided by these, they are log-odds."""
MOST_EMPHASIS, LEAST_SAY = 1.1, 0.015
"""A word's say in its sentence is the size of its orientation, plus this least say, times an
emphasis whose logarithm is at most this. The range is narrow, so that no strong word can be passed
over. A word's clarity has the same range, and so has a sentence's importance in its text."""
HALF_FELT, FELT_POWER = 0.3, 6
"""A sentence this strong counts half, and a weaker one next to nothing."""
MOVED = 0.35
"""A word that training has moved this far from the bundled lexicon is read by its values alone."""

_LEVELS = np.arange(256).astype(np.int8)  # so that an output, as a byte, is its own index
_ORIENTATIONS = np.rint(np.tanh(_LEVELS / OUTPUT_UNITS[ORIENTATION]) * SCALE)
_EMPHASES = np.exp(MOST_EMPHASIS * np.tanh(_LEVELS / OUTPUT_UNITS[EMPHASIS]))
_EMOTIONS = np.rint(EMOTION_UNIT / (1 + np.exp(_LEVELS / -SCORE_UNIT))).astype(np.uint8)


def strength_of(size: Any, clarity: Any) -> Any:
    """How surely a word shows a feeling, from the size of its orientation. For arrays or tensors.

    "Slightly rude" is a mild feeling and a clear one. A clarity of 1 changes nothing.
    """
    return 1 - (1 - 0.999 * size) ** clarity


def sentence_weight(strength: Any) -> Any:
    """For the mean strength of a sentence's words, as an array or a tensor."""
    power = (strength / HALF_FELT) ** FELT_POWER + 1e-9
    return power / (1 + power)


class ContextModel:
    """The trained network with its vocabulary and its scale of tones."""

    def __init__(self, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> None:
        self.tone_scale = ToneScale(*header["tone_scale"])
        self.inputs = InputReader(
            unpack_strings(arrays["words"]), arrays["word_rows"], arrays["word_roles"]
        )
        self.network = Network(arrays)


class ContextReader:
    """Reads batches with the context model, and keeps one lexicon in charge of them."""

    def __init__(self, lexicon: Lexicon, model: ContextModel | None = None) -> None:
        self._lexicon = lexicon
        self.model = model or load_context_model()
        bundled = load()
        shifts = (
            lexicon.arrays["orientations"][:SENSE_COUNT]
            - bundled.arrays["orientations"][:SENSE_COUNT]
        )
        self._moved_senses = np.append(abs(shifts) >= MOVED * SCALE, False)  # the last is NO_SENSE
        self._moved_words = {
            word
            for word in (() if lexicon is bundled else lexicon.words)
            if abs((lexicon.orientation(word) or 0) - (bundled.orientation(word) or 0)) >= MOVED
        }
        self._has_moved = bool(self._moved_words or self._moved_senses.any())

    def __call__(self, batch: Batch) -> np.ndarray:
        """By position in the batch: see READING_TYPE."""
        readings = np.zeros(len(batch.records), READING_TYPE)
        is_own = self._users_own(batch)
        inputs = self.model.inputs(batch, is_own)
        if not len(inputs.positions):
            return readings
        chosen, sentences, outputs = self.model.network(inputs)
        positions, is_heard = inputs.positions.take(chosen), inputs.is_heard.take(chosen)
        levels, found = outputs.view(np.uint8), np.zeros(len(outputs), READING_TYPE)
        found["opinion_scores"] = outputs[:, OPINIONS]
        found["emotions"] = _EMOTIONS.take(levels[:, CONVEYED]) * is_heard[:, None]
        orientations = _ORIENTATIONS.take(levels[:, ORIENTATION]) * is_heard
        emphases = _EMPHASES.take(levels[:, EMPHASIS]) * is_heard
        clarities = _EMPHASES.take(levels[:, CLARITY])
        if is_own is not None:
            (own,) = is_own.take(positions).nonzero()
            clarities[own] = 1
            ruled = RuleValues(batch.records[positions[own]], EMOTIONS)
            orientations[own] = np.rint(ruled.orientations * SCALE)
            found["emotions"][own] = np.rint(ruled.emotions * EMOTION_UNIT)
            emphases[own] = np.maximum(emphases[own], np.exp(MOST_EMPHASIS / 2))
        sizes = abs(orientations) / SCALE
        strengths, says = strength_of(sizes, clarities), emphases * (sizes + LEAST_SAY)
        found["extra_strength"] = np.rint((strengths - sizes) * SCALE)
        totals = np.bincount(sentences, says) + 1e-30
        weights = sentence_weight(np.bincount(sentences, says * strengths) / totals)
        weights *= np.bincount(sentences, says * _EMPHASES.take(levels[:, IMPORTANCE])) / totals
        found["weight"] = says * (weights / totals).take(sentences)
        found["orientation"] = orientations
        readings.put(positions, found)
        return readings

    def __reduce__(self) -> tuple[Any, ...]:
        return ContextReader, (self._lexicon,)

    def _users_own(self, batch: Batch) -> np.ndarray | None:
        """By position: whether an override or the user's training gave the word its values."""
        if not self._has_moved and not len(batch.overridden):
            return None
        is_own = self._moved_senses.take(batch.records["sense"])
        is_own[[i for i, word in batch.tokens.unknown.items() if word in self._moved_words]] = True
        is_own &= batch.records["is_scored"]
        is_own[batch.overridden] = True
        return is_own


@cache
def load_context_model() -> ContextModel:
    return ContextModel(*read_archive(KIND, DATA / "context.npz"))
