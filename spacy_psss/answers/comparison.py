"""How a reply's pivots bear on the question's: by scale, sentiment similarity and intensity."""

from math import copysign
from typing import NamedTuple

from ..lexicon.emotions import SCALE
from ..wordnet.inventory import ADJECTIVE
from .meanings import Side
from .pivots import BACKGROUND, MODIFIER, PREDICATE, Pivot
from .text import BatchText

SAME_WORD, SAME_SIDE, OPPOSITE_SIDE, ALIKE, UNLIKE = range(5)
SCALE_WEIGHT, FEELING_WEIGHT = 1.5, 1.0
KINSHIP_POWER = 0.3
CLEAR_FEELING = 0.35
"""An orientation of this size counts in full."""
FAINTEST_AGREEMENT, FULLEST_AGREEMENT = 0.2, 2.0
EXTREME, FAR_WEAKER = 0.7, 0.45
"""Praise of the first intensity is not met by a word that is weaker by the second."""
DENIED_OPPOSITE = 0.35
"""The intensity of "not bad"."""
ROLE_WEIGHTS = {BACKGROUND: 0.15, MODIFIER: 0.8, PREDICATE: 1.0}


class Match(NamedTuple):
    """What one pivot of the reply says to the pivot of the question."""

    asked: Pivot
    replied: Pivot
    senses: tuple[int, int]
    relation: int
    gap: float
    """How much stronger the reply is."""
    falls_short: bool
    """It agrees, yet is too weak for a yes."""
    vote: float
    """Above 0 for yes."""


def compare(
    text: BatchText, asked: Side, replied: Side, similarity: float, on_scale: float
) -> Match | None:
    """`on_scale` is the cosine of the scale vectors."""
    first, second = asked.meaning.orientation, replied.meaning.orientation
    shared_feeling = _clip(first / CLEAR_FEELING, 1) * _clip(second / CLEAR_FEELING, 1)
    feeling = (shared_feeling + abs(shared_feeling) * _clip(similarity, 1)) / 2
    kinship, senses = _kinship(asked, replied)
    agreement = FULLEST_AGREEMENT * kinship
    agreement += (1 - abs(kinship)) * (SCALE_WEIGHT * on_scale + FEELING_WEIGHT * feeling)
    if kinship * agreement > 0:
        is_same_word = asked.pivot.word == replied.pivot.word
        relation = SAME_WORD if is_same_word else SAME_SIDE if kinship > 0 else OPPOSITE_SIDE
    else:
        relation = ALIKE if agreement > 0 else UNLIKE
        senses = asked.meaning.sense, replied.meaning.sense
    if abs(agreement) < FAINTEST_AGREEMENT:
        return None

    pivot = replied.pivot
    strength = DENIED_OPPOSITE if pivot.is_negated else _intensity(text, replied)
    demanded = _intensity(text, asked)
    gap = strength - demanded
    is_yes = (agreement > 0) != pivot.is_negated
    is_far_weaker = first > 0 and demanded > EXTREME and gap < -FAR_WEAKER
    is_other_adjective = relation != SAME_WORD and asked.pivot.word_class == ADJECTIVE
    falls_short = is_yes and is_far_weaker and is_other_adjective
    weight = min(abs(agreement), FULLEST_AGREEMENT) * ROLE_WEIGHTS[pivot.role]
    is_wished = pivot.is_negated and not text.negators[pivot.position]
    weight *= 1 if is_wished else text.emphases[pivot.position] / 100
    vote = weight if (is_yes and not falls_short) != asked.pivot.is_negated else -weight
    return Match(asked.pivot, pivot, senses, relation, gap, falls_short, vote)


def _kinship(asked: Side, replied: Side) -> tuple[float, tuple[int, int]]:
    """How surely the words share a WordNet scale, below 0 as opposites, and in which senses."""
    first, second = asked.meaning, replied.meaning
    if asked.pivot.word == replied.pivot.word:
        return 1.0, (first.sense, first.sense)
    best, senses = 0.0, (first.sense, second.sense)
    for side, (sense, share) in second.sides.items():
        own_sense, own_share = first.sides.get(side, (sense, 0.0))
        if abs(share * own_share) > abs(best):
            best, senses = share * own_share, (own_sense, sense)
    # Two words that meet on a scale in one exchange most likely mean it, even in rarer senses.
    return copysign(abs(best) ** KINSHIP_POWER, best), senses


def _intensity(text: BatchText, side: Side) -> float:
    pivot, meaning = side
    degree = 1 if text.negators[pivot.position] else abs(text.gains[pivot.position]) / SCALE
    return min(meaning.intensity * degree, 1)


def _clip(value: float, bound: float) -> float:
    return -bound if value < -bound else bound if value > bound else value
