"""Phrases that have values of their own: a lexicon's idioms, and a user's overrides."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from ..english.spelling import stand_in, token_form
from ..wordnet.inventory import NO_FORM, Inventory

PAIR_MASK = 2**19 - 1

Pair = tuple[int, int]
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
        around: dict[int, dict[Pair, set[Pair]]] = defaultdict(lambda: defaultdict(set))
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
            reaches = around[forms[start] * count + forms[start + 1]]
            reaches[start, len(forms) - 1 - start].add((forms[0], forms[-1]))
        self._around = {
            pair: [(*reach, ends) for reach, ends in reaches.items()]
            for pair, reaches in around.items()
        }
        """Pair -> how far its phrases reach before and after it, with their end words' forms."""
        self._may_start = np.zeros(PAIR_MASK + 1, dtype=bool)
        self._may_start[[pair & PAIR_MASK for pair in self._around]] = True

    def find(
        self, words: np.ndarray, pairs: np.ndarray, positions: np.ndarray, texts: Mapping[int, str]
    ) -> list[Match]:
        """From left to right, the longest first, with no overlap.

        By word: its form, the key of its pair with the next word, and its position in the batch.
        `texts` has, by position, the words that got a stand-in.
        """
        (places,) = self._may_start.take(pairs & PAIR_MASK).nonzero()
        if not len(places):
            return []
        found = []
        forms, keys, at, size = words.data, pairs.data, positions.data, len(words)
        for place in places.tolist():
            for before, after, ends in self._around.get(keys[place], ()):
                first, last = place - before, place + after
                if first >= 0 and last < size and (forms[first], forms[last]) in ends:
                    spelling = [texts.get(at[i], forms[i]) for i in range(first, last + 1)]
                    if name := self._names.get(tuple(spelling)):
                        found.append(Match(first, last, name))
        matches: list[Match] = []
        for match in sorted(found, key=lambda match: (match.first, -match.last)):
            if not matches or match.first > matches[-1].last:
                matches.append(match)
        return matches
