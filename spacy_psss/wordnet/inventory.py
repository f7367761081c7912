"""WordNet 3.0 as compiled tables: which senses each written form can have.

A sense's id is its place among all synsets, ordered by part of speech and offset. That order is
WordNet's own, so ids mean the same in every lexicon, count table and Doc.
"""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cache
from math import exp

import numpy as np
from spacy.strings import get_string_id

from ..errors import LexiconError
from ..storage import DATA, read_archive

SENSE_COUNT = 117_659
FIRST_ADJECTIVE, FIRST_ADVERB = 95_882, 114_038
"""Nouns and verbs have the ids below these."""
NOUN, VERB, ADJECTIVE, ADVERB, FUNCTION_WORD, NAME = range(6)
PARTS_OF_SPEECH = 4
WORD_CLASSES = 6
NO_SENSE = NO_FORM = -1
FILTER_MASK = 2**22 - 1
FEWEST_TELLING_SENSES = 4
IMPOSSIBLE = -80.0
"""A log-probability that no evidence outweighs, and whose exponent is not yet 0."""


class Inventory:
    """A form is a lower-case word or phrase in one inflection. The commonest have the first ids.

    The senses of form `f` as part of speech `p` are `candidates[starts[g]:starts[g + 1]]`, where
    `g = 4 * f + p`. They stand in WordNet's order.
    """

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.hashes = arrays["hashes"]
        """Sorted; `hash_forms` has the form of each."""
        self.hash_forms = arrays["hash_forms"]
        self.sizes = arrays["sizes"]
        self.starts = np.zeros(len(self.sizes) + 1, dtype=np.int32)
        np.cumsum(self.sizes, out=self.starts[1:])
        self.candidates = arrays["candidates"]
        self.candidate_priors = arrays["candidate_priors"].astype(np.float32)
        """log P(sense | form, part of speech)"""
        self.class_patterns = arrays["class_patterns"]
        self.class_priors = arrays["class_priors"].astype(np.float32).clip(IMPOSSIBLE)
        """log P(word class | form), in the row `class_patterns[form]`"""
        self.phrase_steps = arrays["phrase_steps"]
        """Sorted `first words * form count + next word`; `phrase_forms` has the longer form."""
        self.phrase_forms = arrays["phrase_forms"]
        self.is_entry = arrays["is_entry"]
        """False for the first words of a phrase that mean nothing alone."""
        self.needs_hyphen = arrays["needs_hyphen"]
        """True for phrases whose words, apart, mostly mean something else: "so-so"."""
        self.is_proper = arrays["is_proper"]
        self.is_unscored = arrays["is_unscored"]
        """By sense, and last for NO_SENSE: a name, a number, a unit or a time."""
        self.is_neutral = arrays["is_neutral"]
        """By sense: a group of people, a number, a unit or a time."""
        self.antonyms = arrays["antonyms"]
        """By sense: its opposite, or that of its head adjective."""
        # Most single look-ups are guesses that fail, and this table fails them in one step.
        may_be_form = np.zeros(FILTER_MASK + 1, dtype=bool)
        may_be_form[self.hashes.view(np.int64) & FILTER_MASK] = True
        self._hashes, self._forms, self._starts, self._may_be_form = (
            array.data for array in (self.hashes, self.hash_forms, self.starts, may_be_form)
        )

    def form(self, text: str) -> int:
        key = get_string_id(text)
        if not self._may_be_form[key & FILTER_MASK]:
            return NO_FORM
        place = bisect_left(self._hashes, key, hi=len(self._hashes) - 1)
        return self._forms[place] if self._hashes[place] == key else NO_FORM

    def forms(self, texts: Iterable[str]) -> np.ndarray:
        return self.forms_of_hashes(np.fromiter(map(get_string_id, texts), dtype=np.uint64))

    def required_forms(self, texts: Iterable[str]) -> np.ndarray:
        """The forms of words that code relies on. NO_FORM, as an index, would be another word."""
        texts = list(texts)
        forms = self.forms(texts)
        if missing := [text for text, form in zip(texts, forms, strict=True) if form == NO_FORM]:
            raise LexiconError(
                f"The sense inventory lacks {', '.join(map(repr, sorted(missing)))}. "
                "Compile it again with: spacy project run compile-senses"
            )
        return forms

    def mask(self, texts: Iterable[str]) -> np.ndarray:
        """By form: whether it is one of these."""
        mask = np.zeros(len(self.hashes), dtype=bool)
        mask[self.required_forms(texts)] = True
        return mask

    def forms_of_hashes(self, keys: np.ndarray) -> np.ndarray:
        places = self.hashes[:-1].searchsorted(keys)
        return np.where(self.hashes[places] == keys, self.hash_forms[places], np.int64(NO_FORM))

    def antonyms_of(self, rows: np.ndarray, known: np.ndarray | None = None) -> np.ndarray:
        """For rows of a lexicon, in any shape: the opposite sense, or NO_SENSE.

        With `known`, a mask by row, an antonym that has no value counts as none.
        """
        antonyms = self.antonyms[np.where(rows < SENSE_COUNT, rows, NO_SENSE)]
        return antonyms if known is None else np.where(known[antonyms], antonyms, NO_SENSE)

    def has_senses(self, form: int) -> bool:
        return self._starts[form * PARTS_OF_SPEECH] < self._starts[(form + 1) * PARTS_OF_SPEECH]

    def senses(self, form: int, pos: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Return the form's senses and how common each is; the shares sum to 1.

        The commonest part of speech comes first.
        """
        classes = self.class_priors[self.class_patterns[form]].tolist()
        parts = sorted(range(PARTS_OF_SPEECH), key=lambda p: -classes[p]) if pos is None else [pos]
        places: list[int] = []
        offsets = []
        for part in parts:
            start, end = self._starts[form * PARTS_OF_SPEECH + part :][:2]
            places += range(start, end)
            offsets += [classes[part]] * (end - start)
        priors = self.candidate_priors.data
        weights = [
            exp(priors[place] + offset) for place, offset in zip(places, offsets, strict=True)
        ]
        total = sum(weights)
        return self.candidates.take(places), np.array([weight / total for weight in weights])

    def verb_forms(self, form: int) -> list[int]:
        """The forms that have just this one's senses as a verb: "ran" and "runs" for "run".

        None for a verb with few senses, which a synonym could share.
        """
        sizes, starts = (a[VERB::PARTS_OF_SPEECH] for a in (self.sizes, self.starts))
        if form == NO_FORM or sizes[form] < FEWEST_TELLING_SENSES:
            return []
        (others,) = (sizes == sizes[form]).nonzero()
        senses = self.candidates[starts[others, None] + np.arange(sizes[form])]
        return others[(senses == senses[others == form]).all(axis=1)].tolist()

    def senses_of_many(self, forms: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each sense of each form: the form's index, the sense, its share and its class."""
        groups = (forms[:, None] * PARTS_OF_SPEECH + np.arange(PARTS_OF_SPEECH)).ravel()
        owners, places = self.expand(groups)
        owners, parts = np.divmod(owners, PARTS_OF_SPEECH)
        class_priors = self.class_priors[self.class_patterns[forms[owners]], parts]
        shares = np.exp(self.candidate_priors[places] + class_priors, dtype=float)
        shares /= np.maximum(np.bincount(owners, shares), 1e-300)[owners]
        return owners, self.candidates[places], shares, parts

    def expand(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each candidate of each group: the group's index, and the candidate's place."""
        sizes = self.sizes.take(groups).astype(np.intp)
        owners = np.arange(len(groups)).repeat(sizes)
        shifts = self.starts[1:].take(groups) - sizes.cumsum()
        return owners, shifts.take(owners) + np.arange(len(owners))


@cache
def load_inventory() -> Inventory:
    return Inventory(read_archive("sense inventory", DATA / "inventory.npz").arrays)
