"""Keep the test cases, and near copies of them, out of all training text."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from .examples import Example

TESTS = Path(__file__).parents[3] / "tests"
NEAR = 0.6
"""The share of two sentences' words that both have."""


def without_cases(examples: Iterable[Example]) -> Iterator[Example]:
    files = (TESTS / f"{name}_cases.tsv" for name in ("sentence", "context"))
    lines = (line for path in files for line in path.read_text(encoding="utf-8").splitlines()[1:])
    cases = [_words(line.split("\t")[1]) for line in lines]
    longest = max(map(len, cases)) / NEAR
    for example in examples:
        own = _words(example.text)
        if len(own) > longest or all(len(own & case) < NEAR * len(own | case) for case in cases):
            yield example


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))
