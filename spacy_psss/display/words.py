"""The words that a page marks, and how each one looks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..annotate.senses import load_chooser
from ..doc.annotations import Annotations
from ..english.grammar import INSIDE_PHRASE
from ..lexicon.emotions import FAINTEST, SCALE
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
    modifiers: tuple[int, int]
    """The tokens that negate and grade it; its own `i` where there is none."""
    look: Look


def marked_words(doc: Doc, found: Annotations, continues: Sequence[bool]) -> Iterator[Word]:
    records, names = found.records, found.emotion_names
    is_felt = records["emotions"].max(axis=1, initial=0) >= FAINTEST * SCALE
    (marked,) = (is_felt | (np.abs(records["orientation"]) >= POLAR * SCALE)).nonzero()
    if not len(marked):
        return
    senses, leading = found.senses, found.leading_emotions
    fields = ("emotions", "orientation", "gain", "negator", "adverb")
    columns = (records[field][marked].tolist() for field in fields)
    for i, vector, orientation, gain, negator, adverb in zip(
        marked.tolist(), *columns, strict=True
    ):
        last = i
        while continues[last + 1] and not records["is_scored"][last + 1]:
            last += 1
        negated_by = _modifier(doc, i + negator, continues) if negator else ""
        graded_by = _modifier(doc, i + adverb, continues) if adverb else ""
        look = _look(names, leading[i], max(vector), orientation, gain, negated_by, graded_by)
        modifiers = (i + negator, i + adverb)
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


def phrase_continuations(docs: Sequence[Doc]) -> list[list[bool]]:
    """For each token and one beyond, whether it continues a phrase, which Docs do not store."""
    chooser = load_chooser()
    tokens = chooser.match_forms(docs)
    continues = (tokens.forms == chooser.inventory.form(INSIDE_PHRASE)).tolist()
    return [continues[start : end + 1] for start, end in tokens.bounds]


def _modifier(doc: Doc, first: int, continues: Sequence[bool]) -> str:
    if not 0 <= first < len(doc):  # a slice of a Doc may have left it behind
        return "…"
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
