"""Find WordNet's phrases, and put each one's form on its first token."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..english import grammar
from ..wordnet.inventory import ADJECTIVE, NOUN, PARTS_OF_SPEECH, Inventory

STEP_MASK = 2**21 - 1


class PhraseJoiner:
    """A step joins a form and the next word into a longer form. The longest entry wins."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._form_count = len(inventory.hashes)
        self._inside, self._hyphen, self._dash = inventory.required_forms(
            (grammar.INSIDE_PHRASE, "-", "--")
        ).tolist()
        self._determiners = set(
            inventory.required_forms(grammar.DETERMINERS - {"that", "which"}).tolist()
        )
        self._is_gap = inventory.mask(["-", grammar.SPACE])
        # Spares most pairs of words a binary search.
        self._may_step = np.zeros(STEP_MASK + 1, dtype=bool)
        self._may_step[inventory.phrase_steps & STEP_MASK] = True
        self._views = [
            array.data
            for array in (
                self._may_step, inventory.phrase_steps, inventory.phrase_forms, inventory.is_entry
            )
        ]  # fmt: skip

    def __call__(self, forms: np.ndarray, offsets: np.ndarray, cases: np.ndarray) -> None:
        inventory = self._inventory
        following = np.arange(1, len(forms) + 1)
        (gaps,) = self._is_gap.take(forms).nonzero()
        if len(gaps):
            is_dash = (forms[gaps] == self._hyphen) & (offsets[gaps + 1] != offsets[gaps] + 1)
            forms[gaps[is_dash]] = self._dash
            following[gaps[~is_dash] - 1] += 1
        steps = forms * self._form_count + forms.take(following, mode="clip")
        (firsts,) = self._may_step.take(steps & STEP_MASK).nonzero()
        if len(firsts):
            steps = steps.take(firsts)
            places = inventory.phrase_steps.searchsorted(steps)
            (hits,) = (inventory.phrase_steps.take(places, mode="clip") == steps).nonzero()
            if len(hits):
                firsts, phrases = firsts.take(hits), inventory.phrase_forms.take(places.take(hits))
                # Most hits, such as "of the", are no entry and lead to none.
                thirds = forms.take(following.take(following.take(firsts)))
                onward = (phrases.astype(np.int64) * self._form_count + thirds) & STEP_MASK
                is_live = inventory.is_entry.take(phrases) | self._may_step.take(onward)
                found = zip(firsts[is_live].tolist(), phrases[is_live].tolist(), strict=True)
                self._extend(found, forms.data, following.data, cases.data)

    def _extend(
        self, found: Iterable[tuple[int, int]], forms: Any, following: Any, cases: Any
    ) -> None:
        may_step, steps, longer_forms, is_entry = self._views
        taken = 0
        for first, phrase in found:
            if first <= taken:
                continue
            last, longest = first, None
            while True:
                last = following[last]
                if is_entry[phrase] and self._fits(phrase, forms, first, cases[last]):
                    longest, taken = phrase, last
                step = phrase * self._form_count + forms[following[last]]
                if not may_step[step & STEP_MASK]:
                    break
                place = bisect_left(steps, step, hi=len(steps) - 1)
                if steps[place] != step:
                    break
                phrase = longer_forms[place]
            if longest is not None:
                forms[first] = longest
                for inside in range(first + 1, taken + 1):
                    forms[inside] = self._inside

    def _fits(self, phrase: int, forms: Any, first: int, last_case: int) -> bool:
        """Rule out "good book" as the Bible, "so so" unhyphenated, "what kind of" as an adverb."""
        inventory, group = self._inventory, phrase * PARTS_OF_SPEECH
        if inventory.is_proper[phrase] and not last_case:
            return False
        if inventory.needs_hyphen[phrase] and forms[first + 1] != self._hyphen:
            return False
        return forms[first - 1] not in self._determiners or bool(
            inventory.sizes[group + NOUN] or inventory.sizes[group + ADJECTIVE]
        )
