"""Find phrases, and put each one's form on its first token."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..english import grammar
from ..wordnet.inventory import ADJECTIVE, NO_FORM, NOUN, PARTS_OF_SPEECH, Inventory
from .idioms import Idioms

STEP_MASK = 2**21 - 1
CACHED_STEPS = 50_000
WORTH_SIFTING = 12
"""Up to this many possible phrases, arrays cost more than they save."""


class Step(NamedTuple):
    """The longer form that a step leads to, and where that counts as a phrase."""

    form: int
    is_entry: bool
    is_proper: bool
    """As "good book" is the Bible only with capitals."""
    needs_hyphen: bool
    follows_determiners: bool
    """False for an adverb: "what kind of" holds none."""


class PhraseJoiner:
    """A step joins a form and the next word into a longer form. The longest entry wins."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._form_count = len(inventory.hashes)
        self._inside, self._unknown, self._hyphen, self._dash = inventory.required_forms(
            (grammar.INSIDE_PHRASE, grammar.UNKNOWN, "-", "--")
        ).tolist()
        self._determiners = set(
            inventory.required_forms(grammar.DETERMINERS - {"that", "which"}).tolist()
        )
        self._is_word = ~inventory.mask(["-", grammar.SPACE])
        # Spares most pairs of words a binary search.
        self._may_step = np.zeros(STEP_MASK + 1, dtype=bool)
        self._may_step[inventory.phrase_steps & STEP_MASK] = True
        self._take_step = lru_cache(CACHED_STEPS)(self._look_up_step)

    def __call__(
        self,
        forms: np.ndarray,
        offsets: np.ndarray,
        cases: np.ndarray,
        texts: Mapping[int, str],
        idioms: Idioms | None,
    ) -> dict[int, str]:
        """Change `forms` in place, and return position -> name for the idioms, which come first.

        The arrays are by position, and `texts` has the words that got a stand-in.
        """
        is_word = self._is_word.take(forms)
        (positions,) = is_word.nonzero()
        if len(positions) < len(forms):
            (hyphens,) = (forms == self._hyphen).nonzero()
            dashes = hyphens[offsets[hyphens + 1] != offsets[hyphens] + 1]
            forms[dashes], is_word[dashes] = self._dash, True
            (positions,) = is_word.nonzero()
        words = forms.take(positions)
        steps = words[:-1] * self._form_count + words[1:]
        names = {}
        for first, last, name in idioms.find(words, steps, positions, texts) if idioms else ():
            names[int(positions[first])] = name
            self._join(forms.data, positions[first], positions[last], self._idiom_form(name))
            words[first : last + 1], steps[first - 1 : last + 1] = self._inside, 0
        (firsts,) = self._may_step.take(steps & STEP_MASK).nonzero()
        if len(firsts) > WORTH_SIFTING:
            firsts = firsts[self._are_live(steps.take(firsts), words.take(firsts + 2, mode="clip"))]
        if len(firsts):
            self._extend(firsts.tolist(), words.data, positions.data, forms.data, cases.data)
        return names

    def _are_live(self, steps: np.ndarray, thirds: np.ndarray) -> np.ndarray:
        """Most steps, such as "of the", make no entry and lead to none."""
        inventory = self._inventory
        places = inventory.phrase_steps[:-1].searchsorted(steps)
        phrases = inventory.phrase_forms.take(places)
        onward = (phrases.astype(np.int64) * self._form_count + thirds) & STEP_MASK
        is_live = inventory.is_entry.take(phrases) | self._may_step.take(onward)
        return is_live & (inventory.phrase_steps.take(places) == steps)

    def _extend(
        self, firsts: list[int], words: Any, positions: Any, forms: Any, cases: Any
    ) -> None:
        may_step, take_step = self._may_step.data, self._take_step
        taken, count = 0, self._form_count
        for first in firsts:
            if first <= taken:
                continue
            phrase, last, longest, start = words[first], first + 1, None, positions[first]
            while may_step[(key := phrase * count + words[last]) & STEP_MASK] and (
                step := take_step(key)
            ):
                phrase, is_entry, is_proper, needs_hyphen, follows_determiners = step
                if (
                    is_entry
                    and (not is_proper or cases[positions[last]])
                    and (not needs_hyphen or forms[start + 1] == self._hyphen)
                    and (follows_determiners or forms[start - 1] not in self._determiners)
                ):
                    longest, taken = phrase, last
                last += 1
            if longest is not None:
                self._join(forms, start, positions[taken], longest)

    def _look_up_step(self, key: int) -> Step | None:
        inventory = self._inventory
        place = bisect_left(inventory.phrase_steps.data, key, hi=len(inventory.phrase_steps) - 1)
        if inventory.phrase_steps.item(place) != key:
            return None
        form = inventory.phrase_forms.item(place)
        group, sizes = form * PARTS_OF_SPEECH, inventory.sizes
        return Step(
            form,
            inventory.is_entry.item(form),
            inventory.is_proper.item(form),
            inventory.needs_hyphen.item(form),
            bool(sizes.item(group + NOUN) or sizes.item(group + ADJECTIVE)),
        )

    def _join(self, forms: Any, first: int, last: int, phrase: int) -> None:
        forms[first] = phrase
        for inside in range(first + 1, last + 1):
            forms[inside] = self._inside

    def _idiom_form(self, name: str) -> int:
        """One that WordNet has too keeps its sense."""
        form = self._inventory.form(name)
        return form if form != NO_FORM and self._inventory.has_senses(form) else self._unknown
