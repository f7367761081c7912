"""The words that a page marks, and what their cards say."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..doc.annotations import Annotations
from ..lexicon.emotions import FAINTEST, SCALE

POLAR = 0.25
"""A word with no leading emotion is still marked from this orientation on, as in "too small"."""
NO_GLOSS = "Not in the dictionary."
_MOST_BARS = 4
_FAINTEST_BAR = 0.1
_DOT_STEPS = (0.3, 0.6)


class Mark(NamedTuple):
    """A word or a phrase that conveys something where it stands."""

    start: int
    end: int
    """With `start`: its characters."""
    word: str
    """In lower case, with "not" before it if it is negated."""
    sense: str
    emotion: str
    """In context; "positive" or "negative" if it has only an orientation."""
    dots: int
    """Its strength, from 1 to 3."""
    is_negated: bool
    note: str
    """What the context did to it."""
    orientation: float
    bars: tuple[tuple[str, float], ...]
    """Its strongest emotions in context."""


def marks(doc: Doc, found: Annotations) -> Iterator[Mark]:
    records, values, names = found.records, found.values, found.emotion_names
    peaks = values.emotions.max(axis=1, initial=0)
    (marked,) = ((peaks >= FAINTEST) | (abs(values.orientations) >= POLAR)).nonzero()
    inside = [*records["is_inside"].tolist(), False]
    vectors = values.emotions[marked].round(2)
    ranks = np.argsort(-vectors, axis=1, kind="stable")[:, :_MOST_BARS].tolist()
    contexts = records[["negator", "adverb", "gain"]][marked].tolist()
    last = -1
    for i, vector, rank, (negator, adverb, gain) in zip(
        marked.tolist(), vectors.tolist(), ranks, contexts, strict=True
    ):
        if i <= last or doc[i].is_space:
            continue
        last = inside.index(False, i + 1) - 1
        span, orientation = doc[i : last + 1], found.orientations[i]
        emotion, own = found.emotions_in_context[i], found.leading_emotions[i]
        strength = vector[rank[0]] if emotion else abs(orientation)
        effect = "Turned" if gain < 0 else "Strengthened" if gain >= SCALE else "Softened"
        notes = [
            negator and f"Negated by “{_modifier(doc, i + negator, inside)}”.",
            adverb
            and f"{'Graded' if negator else effect} by “{_modifier(doc, i + adverb, inside)}”.",
            own != emotion and own and f"On its own it conveys {own}.",
        ]
        yield Mark(
            span.start_char,
            span.end_char,
            "not " * bool(negator) + span.text.lower(),
            found.senses[i],
            emotion or ("positive" if orientation > 0 else "negative"),
            1 + sum(strength >= step for step in _DOT_STEPS),
            bool(negator),
            " ".join(filter(None, notes)),
            round(orientation, 2),
            tuple((names[j], vector[j]) for j in rank if vector[j] >= _FAINTEST_BAR),
        )


def _modifier(doc: Doc, first: int, inside: list[bool]) -> str:
    if not 0 <= first < len(doc):  # a slice of a Doc may have left it behind
        return "…"
    end = inside.index(False, first + 1)
    if first and not doc[first - 1].whitespace_ and doc[first - 1].is_alpha:
        first -= 1  # "wasn't" reads better than "n't"
    return doc[first:end].text.lower()
