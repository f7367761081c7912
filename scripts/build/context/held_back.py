"""Keep the test cases, and near copies of them, out of all training text."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from spacy_psss.english.grammar import NEVER_SCORED

from .examples import Example

TESTS = Path(__file__).parents[3] / "tests"
NEAR = 0.6
"""The share of two sentences' words that both have."""


def without_cases(examples: Iterable[Example]) -> Iterator[Example]:
    cases = [set(words) for words in _cases()]
    longest = max(map(len, cases)) / NEAR
    for example in examples:
        own = set(_words(example.text))
        if len(own) > longest or all(len(own & case) < NEAR * len(own | case) for case in cases):
            yield example


def without_their_phrases(examples: Iterable[Example]) -> Iterator[Example]:
    """Stricter, for made-up text: it shares no two content words in a row with a case."""
    pairs = {x for words in _cases() for x in pairwise(words) if NEVER_SCORED.isdisjoint(x)}
    return (x for x in examples if pairs.isdisjoint(pairwise(_words(x.text))))


def _cases() -> list[list[str]]:
    files = (TESTS / f"{name}_cases.tsv" for name in ("sentence", "context"))
    lines = (line for path in files for line in path.read_text(encoding="utf-8").splitlines()[1:])
    return [_words(line.split("\t")[1]) for line in lines]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
