"""The words that a page marks, and how each one looks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..emotions import FAINTEST, SCALE
from ..grammar import INSIDE_PHRASE
from ..records import Annotations
from ..senses import load_chooser
from .pages import hues

POLAR = 0.25
"""A word with no leading emotion is still marked from this orientation on, as in "too small"."""
NO_GLOSS = "Not in WordNet: its values are the word's own."
_MOST_BARS = 12
_DOT_STEPS = (0, 0.3, 0.6)


class Look(NamedTuple):
    label: str
    style: str
    is_turned: bool
    """The context denies the word's emotion."""
    context: str


class Word(NamedTuple):
    i: int
    start: int
    end: int
    """With `start`: its characters, a whole phrase's included."""
    sense: str
    emotion: str
    vector: tuple[int, ...]
    """In thousandths."""
    orientation: float
    modifiers: tuple[int, ...]
    look: Look


def marked_words(doc: Doc, found: Annotations) -> Iterator[Word]:
    records, names = found.records, found.emotion_names
    is_felt = records["emotions"].max(axis=1, initial=0) >= FAINTEST * SCALE
    (marked,) = (is_felt | (np.abs(records["orientation"]) >= POLAR * SCALE)).nonzero()
    if not len(marked):
        return
    continues, senses, leading = _continues_phrase(doc), found.senses, found.leading_emotions
    fields = ("emotions", "orientation", "gain", "negator", "adverb")
    columns = (records[field][marked].tolist() for field in fields)
    for i, vector, orientation, gain, negator, adverb in zip(
        marked.tolist(), *columns, strict=True
    ):
        last = i
        while continues[last + 1] and not records["is_scored"][last + 1]:
            last += 1
        negated_by = _modifier(doc, i, negator, continues)
        graded_by = _modifier(doc, i, adverb, continues)
        look = _look(names, leading[i], max(vector), orientation, gain, negated_by, graded_by)
        modifiers = tuple(i + step for step in (negator, adverb) if step)
        start, end = doc[i].idx, doc[last].idx + len(doc[last])
        yield Word(
            i,
            start,
            end,
            senses[i],
            leading[i],
            tuple(vector),
            orientation / SCALE,
            modifiers,
            look,
        )


def bars(vector: Sequence[int]) -> list[tuple[int, float]]:
    """The index and value of each emotion, or of the largest where a lexicon has very many."""
    largest = sorted(range(len(vector)), key=lambda index: -vector[index])[:_MOST_BARS]
    return [(index, round(vector[index] / SCALE, 2)) for index in sorted(largest)]


def _continues_phrase(doc: Doc) -> list[bool]:
    """By token, and one beyond: a Doc stores a phrase's values, but not where it ends."""
    chooser = load_chooser()
    tokens = chooser.match_forms([doc])
    ((start, end),) = tokens.bounds
    return (tokens.forms[start : end + 1] == chooser.inventory.form(INSIDE_PHRASE)).tolist()


def _modifier(doc: Doc, i: int, step: int, continues: Sequence[bool]) -> str:
    first = i + step
    if not step or not 0 <= first < len(doc):  # a slice of a Doc may have left it behind
        return "…" if step else ""
    end = continues.index(False, first + 1)
    if first and not doc[first - 1].whitespace_ and doc[first - 1].is_alpha:
        first -= 1  # "wasn't" reads better than "n't"
    return doc[first:end].text.lower()


@lru_cache(maxsize=50_000)
def _look(
    names: tuple[str, ...],
    emotion: str,
    peak: int,
    orientation: int,
    gain: int,
    negator: str,
    adverb: str,
) -> Look:
    is_turned = bool(emotion) and gain < 0
    strength = min(peak * abs(gain) / SCALE**2, 1) if emotion else abs(orientation) / SCALE
    dots = "•" * sum(strength >= step for step in _DOT_STEPS)
    name = emotion or ("positive" if orientation > 0 else "negative")
    colour = f"--h:{hues(names)[emotion]}" if emotion else "--h:0;--c:0"
    effect = "Turned" if gain < 0 else "Strengthened" if gain >= SCALE else "Softened"
    notes = [
        negator and f"Negated by “{negator}”.",
        adverb and f"{'Graded' if negator else effect} by “{adverb}”.",
    ]
    label = f"not {name}" if is_turned else f"{name} {dots}"
    return Look(label, f"{colour};--v:{strength:.1f}", is_turned, " ".join(filter(None, notes)))
