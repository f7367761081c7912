"""Find phrases, and put each one's form on its first token."""

from collections.abc import Iterator, Mapping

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
        self._is_determiner = inventory.mask(grammar.DETERMINERS - {"that", "which"})
        self._is_word = ~inventory.mask(["-", grammar.SPACE])
        # Spares most pairs of words a binary search.
        self._may_step = np.zeros(STEP_MASK + 1, dtype=bool)
        self._may_step[inventory.phrase_steps & STEP_MASK] = True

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
        names, found = {}, []
        for first, last, name in idioms.find(words, steps, positions, texts) if idioms else ():
            start = positions.item(first)
            names[start] = name
            found.append((start, positions.item(last), self._idiom_form(name)))
            words[first : last + 1], steps[first - 1 : last + 1] = self._inside, 0
        for firsts, length, phrases in self._entries(words, steps):
            starts, lasts = positions.take(firsts), positions.take(firsts + length - 1)
            (fitting,) = self._fit(
                phrases, words.take(firsts - 1), forms.take(starts + 1), cases.take(lasts)
            ).nonzero()
            found += np.array((starts, lasts, phrases)).T.take(fitting, 0).tolist()
        self._join(forms.data, found)
        return names

    def _entries(
        self, words: np.ndarray, steps: np.ndarray
    ) -> Iterator[tuple[np.ndarray, int, np.ndarray]]:
        """For two words, then three and so on: where entries begin, the length, their forms."""
        inventory, length = self._inventory, 2
        (firsts,) = self._may_step.take(steps & STEP_MASK).nonzero()
        firsts = firsts.take(steps.take(firsts).argsort())  # sorted keys are found twice as fast
        steps = steps.take(firsts)
        while len(firsts):
            places = inventory.phrase_steps[:-1].searchsorted(steps)
            is_step = inventory.phrase_steps.take(places) == steps
            phrases = inventory.phrase_forms.take(places).astype(np.int64)
            (entries,) = (is_step & inventory.is_entry.take(phrases)).nonzero()
            if len(entries):
                yield firsts.take(entries), length, phrases.take(entries)
            steps = phrases * self._form_count + words.take(firsts + length, mode="clip")
            (onward,) = (is_step & self._may_step.take(steps & STEP_MASK)).nonzero()
            firsts, steps, length = firsts.take(onward), steps.take(onward), length + 1

    def _fit(
        self, phrases: np.ndarray, before: np.ndarray, second: np.ndarray, last_cases: np.ndarray
    ) -> np.ndarray:
        """Whether each entry counts as a phrase, by the word before it and its second token."""
        inventory, groups = self._inventory, phrases * PARTS_OF_SPEECH
        # "good book" is the Bible only with capitals.
        fits = inventory.is_proper.take(phrases) <= last_cases
        fits &= inventory.needs_hyphen.take(phrases) <= (second == self._hyphen)
        # No adverb follows a determiner: "what kind of" holds none.
        may_follow = inventory.sizes.take(groups + NOUN) | inventory.sizes.take(groups + ADJECTIVE)
        return fits & (self._is_determiner.take(before) <= may_follow)

    def _join(self, forms: memoryview, found: list[tuple[int, int, int]]) -> None:
        """From left to right, with no overlap. `found` has (first position, last, form), and of
        those that begin at one place the longest is last."""
        longest, taken = {start: (last, form) for start, last, form in found}, 0
        for start in sorted(longest):
            if start > taken:
                taken, forms[start] = longest[start]
                for inside in range(start + 1, taken + 1):
                    forms[inside] = self._inside

    def _idiom_form(self, name: str) -> int:
        """One that WordNet has too keeps its sense."""
        form = self._inventory.form(name)
        return form if form != NO_FORM and self._inventory.has_senses(form) else self._unknown
