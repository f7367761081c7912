"""How a reply's pivots bear on the question's: by WordNet, sentiment similarity and intensity."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..emotions import SCALE
from ..grammar import words as word_set
from ..inventory import ADJECTIVE, NO_SENSE, PARTS_OF_SPEECH, load_inventory
from ..lexicon import Lexicon
from ..similarity import sentiment_similarity, standardize
from .pivots import BACKGROUND, MODIFIER, PREDICATE, Pivot
from .text import Text

SAME, OPPOSITE, FEELING = "same", "opposite", "feeling"
RARE_SENSE = -3.2
"""The log-probability below which a sense is only considered if the context chose it."""
FAINT = 0.12
FAR_WEAKER = 0.52
DENIED_OPPOSITE = 0.3
"""The intensity of "not bad"."""
ROLE_WEIGHTS = {BACKGROUND: 0.25, MODIFIER: 0.8, PREDICATE: 1.0}
BLAME_WEIGHT = 1.5
"""A reply that both praises and blames is mostly heard as blame."""
HALF_WEIGHT_TOKENS = 20
# These ask for assent, whatever feeling a lexicon gives them.
ASSENT = word_set("true right correct accurate fair possible likely realistic feasible okay valid")
ASSENT_ORIENTATION = 0.3


class Match(NamedTuple):
    asked: Pivot
    replied: Pivot
    """Each with the sense that was compared."""
    relation: str
    agrees: bool
    """Before negation and intensity."""
    gap: float
    """How much stronger the reply is."""
    vote: float
    """Above 0 for yes."""


class Scale(NamedTuple):
    """By WordNet head sense: the word's sense that stands on that side of a scale."""

    own: dict[int, int]
    opposite: dict[int, int]


class Comparer:
    def __init__(self, lexicon: Lexicon) -> None:
        self._arrays = lexicon.arrays
        self._intensities = lexicon.arrays["intensities"].data

    def matches(self, text: Text, asked: Pivot, replied: list[Pivot], start: int) -> list[Match]:
        """The reply's pivots that bear on the question's. The reply begins at `start`."""
        found = []
        for pivot in replied:
            if match := self._match(text, asked, pivot):
                weight = text.emphases[pivot.position] / 100
                weight *= HALF_WEIGHT_TOKENS / (HALF_WEIGHT_TOKENS + pivot.position - start)
                found.append(match._replace(vote=match.vote * weight))
        return found

    def similarities(self, text: Text, positions: list[tuple[int, int]]) -> list[float]:
        """The papers' SS for each pair of tokens."""
        records, arrays = text.records[np.array(positions).T], self._arrays
        senses, own = records["sense"], records["emotions"]
        table = arrays.get("vectors", arrays["emotions"])
        if "vectors" in arrays:  # unless an override or a derivation gave the token its values
            is_listed = (own == arrays["emotions"][senses]).all(axis=-1, keepdims=True)
            own = np.where(is_listed, table[senses], own)
        antonyms = load_inventory().antonyms[senses]
        vectors = standardize(np.array([own, table[antonyms]], dtype=float))
        vectors[1][(senses == NO_SENSE) | (antonyms == NO_SENSE) | ~arrays["known"][antonyms]] = (
            np.nan
        )
        (x, y), (not_x, not_y) = vectors
        return sentiment_similarity(x, not_x, y, not_y).round(6).tolist()

    def _match(self, text: Text, asked: Pivot, replied: Pivot) -> Match | None:
        first, second = text.own_orientation(asked.position), text.own_orientation(replied.position)
        first, second = first / SCALE, second / SCALE
        if asked.word in ASSENT:
            first = max(first, ASSENT_ORIENTATION)
        has_feeling = min(abs(first), abs(second)) >= FAINT
        if kinship := _kinship(text, asked, replied):
            relation, senses = kinship
            agrees, weight = relation == SAME, 2 * max(ROLE_WEIGHTS[replied.role], 0.5)
            asked, replied = asked._replace(sense=senses[0]), replied._replace(sense=senses[1])
        elif has_feeling:
            relation, agrees = FEELING, first * second > 0
            weight = ROLE_WEIGHTS[replied.role] * min(1, 0.3 + abs(second))
            weight *= 1 if replied.word_class == ADJECTIVE else 0.7
            weight *= BLAME_WEIGHT if second < 0 and not replied.is_negated else 1
        else:
            return None
        strength = DENIED_OPPOSITE if replied.is_negated else self._intensity(text, replied, second)
        gap = strength - self._intensity(text, asked, first)
        is_yes = agrees != replied.is_negated
        if is_yes and gap < -FAR_WEAKER and asked.word != replied.word:
            is_yes = False
        vote = weight if is_yes != asked.is_negated else -weight
        return Match(asked, replied, relation, agrees, gap, vote)

    def _intensity(self, text: Text, pivot: Pivot, orientation: float) -> float:
        sense = text.senses[pivot.position]
        own = self._intensities[sense] / SCALE if sense != NO_SENSE else abs(orientation)
        return own if pivot.is_negated else min(own * abs(text.gains[pivot.position]) / SCALE, 1)


def _kinship(text: Text, asked: Pivot, replied: Pivot) -> tuple[str, tuple[int, int]] | None:
    """Whether the words share a scale in some usual sense, which then settles both senses."""
    if asked.word == replied.word:
        return SAME, (asked.sense, asked.sense)
    if asked.word_class != replied.word_class or NO_SENSE in (asked.sense, replied.sense):
        return None
    first = _scale(text.forms[asked.position], asked.word_class, asked.sense)
    second = _scale(text.forms[replied.position], replied.word_class, replied.sense)
    for head, sense in second.own.items():
        if head in first.opposite:
            return OPPOSITE, (first.opposite[head], sense)
        if head in first.own:
            return SAME, (first.own[head], sense)
    return None


@lru_cache(50_000)
def _scale(form: int, word_class: int, chosen: int) -> Scale:
    inventory, group = load_inventory(), form * PARTS_OF_SPEECH + word_class
    start, end = inventory.starts[group : group + 2].tolist()
    senses = inventory.candidates[start:end].tolist()
    priors, antonyms = inventory.candidate_priors[start:end].tolist(), inventory.antonyms.data
    usual = [s for s, prior in zip(senses, priors, strict=True) if prior > RARE_SENSE]
    scale = Scale({}, {})
    for sense in (chosen, *usual):
        scale.own.setdefault(sense, sense)
        if (antonym := antonyms[sense]) != NO_SENSE:
            scale.opposite.setdefault(antonym, sense)
            if antonyms[antonym] != NO_SENSE:
                scale.own.setdefault(antonyms[antonym], sense)
    return scale
