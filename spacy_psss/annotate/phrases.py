"""Find phrases, and put each one's form on its first token."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ..english import grammar
from ..wordnet.inventory import ADJECTIVE, NO_FORM, NOUN, PARTS_OF_SPEECH, Inventory
from .idioms import Idioms

STEP_MASK = 2**21 - 1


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
        self._views = [
            array.data
            for array in (
                self._may_step, inventory.phrase_steps, inventory.phrase_forms, inventory.is_entry
            )
        ]  # fmt: skip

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
        if len(firsts):
            inventory, steps = self._inventory, steps.take(firsts)
            places = inventory.phrase_steps[:-1].searchsorted(steps)
            phrases = inventory.phrase_forms.take(places).astype(np.int64)
            # Most hits, such as "of the", are no entry and lead to none.
            onward = (phrases * self._form_count + words.take(firsts + 2, mode="clip")) & STEP_MASK
            is_live = inventory.is_entry.take(phrases) | self._may_step.take(onward)
            is_live &= inventory.phrase_steps.take(places) == steps
            found = zip(firsts[is_live].tolist(), phrases[is_live].tolist(), strict=True)
            self._extend(found, words.data, positions.data, forms.data, cases.data)
        return names

    def _extend(
        self, found: Iterable[tuple[int, int]], words: Any, positions: Any, forms: Any, cases: Any
    ) -> None:
        may_step, steps, longer_forms, is_entry = self._views
        taken = 0
        for first, phrase in found:
            if first <= taken:
                continue
            start, last, longest = positions[first], first, None
            while True:
                last += 1
                if is_entry[phrase] and self._fits(phrase, forms, start, cases[positions[last]]):
                    longest, taken = phrase, last
                step = phrase * self._form_count + words[last + 1]
                if not may_step[step & STEP_MASK]:
                    break
                place = bisect_left(steps, step, hi=len(steps) - 1)
                if steps[place] != step:
                    break
                phrase = longer_forms[place]
            if longest is not None:
                self._join(forms, start, positions[taken], longest)

    def _join(self, forms: Any, first: int, last: int, phrase: int) -> None:
        forms[first] = phrase
        for inside in range(first + 1, last + 1):
            forms[inside] = self._inside

    def _idiom_form(self, name: str) -> int:
        """One that WordNet has too keeps its sense."""
        form = self._inventory.form(name)
        return form if form != NO_FORM and self._inventory.has_senses(form) else self._unknown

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
