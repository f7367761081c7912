"""Opinions as users get them."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from spacy.tokens import Doc, Span

from ..annotate.opinions import Pair
from ..annotate.pooling import DIGITS
from ..english import grammar
from ..english.topics import names_something, topic_of
from .annotations import Annotations

FAINTEST_OPINION = 0.1
ASKING = grammar.words("am is are was were do does did has have will would should")
LONGEST_ENDING = 12
"""Tokens that may hold the question mark. Reading a whole long sentence for each of its opinions
would take quadratic time."""


def opinions(
    doc: Doc, found: Annotations, start: int = 0, end: int | None = None
) -> list[dict[str, Any]]:
    """Those whose own words lie between the tokens `start` and `end`, once for each target."""
    results = {}
    for pair, orientation in _felt_pairs(doc, found, start, end):
        opinion, target = doc[slice(*pair.opinion)], pair.target and doc[slice(*pair.target)]
        if target and not names_something([token.text for token in target]):
            target = None
        results[pair.opinion, target and pair.target] = {
            "opinion": opinion.text,
            "opinion_start": opinion.start_char,
            "opinion_end": opinion.end_char,
            "target": target.text if target else None,
            "target_start": target.start_char if target else None,
            "target_end": target.end_char if target else None,
            "topic": topic_of(target.text) if target else None,
            "orientation": round(orientation, DIGITS),
            "emotion": found.emotion(*pair.opinion),
        }
    return list(results.values())


def opinion_spans(doc: Doc, found: Annotations) -> list[Span]:
    """Each opinion's words, labelled by its tone."""
    values = {pair.opinion: orientation for pair, orientation in _felt_pairs(doc, found, 0, None)}
    return [Span(doc, *at, "positive" if x > 0 else "negative") for at, x in values.items()]


def _felt_pairs(
    doc: Doc, found: Annotations, start: int, end: int | None
) -> Iterator[tuple[Pair, float]]:
    end = len(found.records) if end is None else end
    first, last = (bisect_left(found.pairs, i, key=lambda p: p.opinion[0]) for i in (start, end))
    for pair in found.pairs[first:last]:
        orientation = found.orientation(*pair.opinion)
        if (
            pair.opinion[1] <= end
            and abs(orientation) >= FAINTEST_OPINION
            and not _is_asked(doc, found, pair)
        ):
            yield pair, orientation


def _is_asked(doc: Doc, found: Annotations, pair: Pair) -> bool:
    """The question "Was it good?" holds no opinion, though "Why is it so slow?" does."""
    start, end = found.sentences[bisect_left(found.sentences, (pair.opinion[0] + 1, 0)) - 1]
    ending = doc[max(start, end - LONGEST_ENDING) : end]
    return doc[start].text.lower() in ASKING and "?" in ending.text
