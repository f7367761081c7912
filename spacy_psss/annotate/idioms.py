"""Phrases that have values of their own: a lexicon's idioms, and a user's overrides."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from ..english.spelling import stand_in, token_form
from ..wordnet.inventory import NO_FORM, Inventory

PAIR_MASK = 2**18 - 1

Spelling = tuple[int | str, ...]
"""For each word its form, or its normalized text where the inventory has only a stand-in."""


class Match(NamedTuple):
    """A phrase, and its first and last place among the words that were searched."""

    first: int
    last: int
    name: str


class Idioms:
    """Finds each phrase by its rarest pair of neighbours, so common words cost little."""

    def __init__(self, inventory: Inventory, phrases: Mapping[Spelling, str]) -> None:
        """`phrases` has the name of each spelling. Its words may all be given as text."""
        self._names: dict[Spelling, str] = {}
        self._around: dict[int, set[tuple[int, int]]] = defaultdict(set)
        """Pair -> how many words of a phrase come before it, and how many it has in all."""
        self.single_words: dict[str, str] = {}
        """Text -> name, for numbers and marks that would get a stand-in with no value."""

        @cache
        def read(word: int | str) -> tuple[int, int | str]:
            form = word if isinstance(word, int) else token_form(inventory, word)
            return (form, form) if form != NO_FORM else (inventory.form(stand_in(str(word))), word)

        count = len(inventory.hashes)
        for words, name in phrases.items():
            forms, spelling = zip(*map(read, words), strict=True)
            if len(forms) == 1:
                self.single_words[str(spelling[0])] = name
                continue
            self._names[spelling] = name
            # The commonest forms have the first ids.
            start = max(range(len(forms) - 1), key=lambda i: forms[i] + forms[i + 1])
            self._around[forms[start] * count + forms[start + 1]].add((start, len(forms)))
        self._may_start = np.zeros(PAIR_MASK + 1, dtype=bool)
        self._may_start[[pair & PAIR_MASK for pair in self._around]] = True

    def find(
        self, words: np.ndarray, pairs: np.ndarray, positions: np.ndarray, texts: Mapping[int, str]
    ) -> Iterator[Match]:
        """From left to right, the longest first, with no overlap.

        By word: its form, the key of its pair with the next word, and its position in the batch.
        `texts` has, by position, the words that got a stand-in.
        """
        (places,) = self._may_start.take(pairs & PAIR_MASK).nonzero()
        found = []
        forms, keys, at = words.data, pairs.data, positions.data
        for place in places.tolist():
            for before, length in self._around.get(keys[place], ()):
                span = range(max(place - before, 0), min(place - before + length, len(words)))
                if name := self._names.get(tuple([texts.get(at[i], forms[i]) for i in span])):
                    found.append(Match(span[0], span[-1], name))
        taken = -1
        for match in sorted(found, key=lambda match: (match.first, -match.last)):
            if match.first > taken:
                taken = match.last
                yield match
