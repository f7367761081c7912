"""What a pivot means: its sense, its place on WordNet's scales, and its values in the lexicon."""

from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from ..lexicon.emotions import SCALE
from ..lexicon.lexicon import Lexicon
from ..lexicon.similarity import sentiment_similarity, standardize
from ..wordnet.inventory import NO_SENSE, PARTS_OF_SPEECH, load_inventory
from .pivots import Pivot
from .text import BatchText

RARE_SENSE = -3.2
"""The log-probability below which a sense is only considered if the context chose it."""
CHOSEN_SHARE = 0.5
"""The context's choice of sense may be wrong, so the word's other senses keep the rest."""
CACHED_MEANINGS = 20_000
ROUNDING = 0.02


class Meaning(NamedTuple):
    """The values of a pivot out of context, as a mean over its likely senses."""

    sense: int
    orientation: float
    intensity: float
    sides: dict[int, tuple[int, float]]
    """By the head sense of a side of a scale: the word's sense there, and the share of its senses.

    The share is negative for the side that they face.
    """
    is_listed: bool = True
    """False if the values are the token's, from an override or a derivation."""


class Side(NamedTuple):
    """One of two pivots that are compared."""

    pivot: Pivot
    meaning: Meaning


class Meanings:
    """Looks pivots up in one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._arrays = arrays = lexicon.arrays
        self._orientations, self._intensities, self._known = (
            np.ascontiguousarray(arrays[name]).data
            for name in ("orientations", "intensities", "known")
        )
        self._listed = lru_cache(CACHED_MEANINGS)(self._look_up)

    def of(self, text: BatchText, pivot: Pivot) -> Meaning:
        position = pivot.position
        sense, orientation = text.senses[position], text.own_orientations[position] / SCALE
        is_same_class = pivot.word_class == text.classes[position]
        if sense == NO_SENSE and is_same_class:
            return Meaning(sense, orientation, abs(orientation), {}, False)
        meaning = self._listed(
            text.forms[position], pivot.word_class, sense if is_same_class else NO_SENSE
        )
        if text.is_complaint[position]:  # "too sweet"
            return meaning._replace(orientation=text.orientations[position] / SCALE)
        listed = self._orientations[sense] / SCALE if text.is_scored[position] else 0
        if abs(orientation - listed) < ROUNDING:
            return meaning
        return Meaning(sense, orientation, abs(orientation), {}, False)

    def similarities(self, text: BatchText, pivots: list[Side]) -> list[float]:
        """The papers' SS of the first and second pivot, of the third and fourth, and so on."""
        arrays = self._arrays
        table = arrays.get("vectors", arrays["emotions"])
        senses = np.array(
            [meaning.sense if meaning.is_listed else NO_SENSE for _, meaning in pivots]
        )
        antonyms = load_inventory().antonyms_of(senses, arrays["known"])
        vectors = table[np.array([senses, antonyms])].astype(float)
        for i, (pivot, meaning) in enumerate(pivots):
            if not meaning.is_listed:
                vectors[0, i] = text.records["emotions"][pivot.position]
        own, opposite = standardize(vectors)
        opposite[antonyms == NO_SENSE] = np.nan
        values = sentiment_similarity(own[::2], opposite[::2], own[1::2], opposite[1::2])
        return values.round(6).tolist()

    def _look_up(self, form: int, word_class: int, chosen: int) -> Meaning:
        inventory, group = load_inventory(), form * PARTS_OF_SPEECH + word_class
        start, end = inventory.starts[group : group + 2].tolist()
        senses = inventory.candidates[start:end].tolist()
        priors = inventory.candidate_priors[start:end].tolist()
        if chosen == NO_SENSE:
            chosen = senses[priors.index(max(priors))]
        shares = {chosen: 0.0} | {
            sense: exp(prior)
            for sense, prior in zip(senses, priors, strict=True)
            if prior > RARE_SENSE and self._known[sense]
        }
        shares[chosen] += sum(shares.values()) * CHOSEN_SHARE / (1 - CHOSEN_SHARE) or 1
        orientation, intensity, total = 0.0, 0.0, sum(shares.values())
        sides: dict[int, tuple[int, float]] = {}
        antonyms = inventory.antonyms.data
        for sense, share in shares.items():
            share /= total
            orientation += share * self._orientations[sense]
            intensity += share * self._intensities[sense]
            antonym = antonyms[sense]
            head = sense if NO_SENSE in (antonym, antonyms[antonym]) else antonyms[antonym]
            for side, signed in ((head, share), (antonym, -share)):
                first, earlier = sides.get(side, (sense, 0.0))
                sides[side] = first, earlier + signed
        sides.pop(NO_SENSE, None)
        return Meaning(chosen, orientation / SCALE, intensity / SCALE, sides)
