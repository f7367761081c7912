"""Copies of a review count once."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from string import whitespace

import numpy as np

from ..english.spelling import find_form, normalize, split_words
from ..reading import Review
from ..wordnet.inventory import NO_FORM, load_inventory
from .counts import fingerprint_of

IGNORED = (whitespace + ".,!?\"'").encode()
COMMONPLACE_WORDS = 4
COMMONPLACE_CHARACTERS = 40
RECENT_KEYS = 100_000


def review_key(text: str) -> int:
    """A 64-bit hash, which capitals, spacing, stops and quotes do not change."""
    plain = text.casefold().encode(errors="replace").translate(None, IGNORED)
    return int.from_bytes(blake2b(plain, digest_size=8).digest(), "little")


def is_commonplace(text: str) -> bool:
    """Whether many people may have written it on their own: "Great", "Does not work"."""
    if len(text) > COMMONPLACE_CHARACTERS:
        return False
    words = split_words(re.sub(r"[^\w']+", " ", normalize(text)))
    return len(words) <= COMMONPLACE_WORDS and all(
        find_form(load_inventory(), word) != NO_FORM for word in words
    )


class Copies:
    """Takes copies out of a stream. It remembers 8 bytes for each review.

    seen: The keys of reviews that have been counted already.
    """

    def __init__(self, seen: Iterable[int] = ()) -> None:
        self.count = 0
        self.fingerprint = 0
        """Of the copies. A corpus is recognised by all its rows."""
        self._recent = set(seen)
        self._older = np.zeros(0, np.uint64)

    def removed_from(self, reviews: Iterable[Review]) -> Iterator[Review]:
        for review in reviews:
            if self._is_new(review_key(review.text)) or is_commonplace(review.text):
                yield review
            else:
                self.count += 1
                self.fingerprint += fingerprint_of([(review.text, review.rating or 0)])

    def _is_new(self, key: int) -> bool:
        older = self._older.data
        place = bisect_left(older, key)
        if key in self._recent or (place < len(older) and older[place] == key):
            return False
        self._recent.add(key)
        if len(self._recent) >= RECENT_KEYS:
            recent = np.fromiter(self._recent, np.uint64)
            self._older, self._recent = np.sort(np.append(self._older, recent)), set()
        return True
