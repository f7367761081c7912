"""A batch of Docs as flat arrays, with each word and phrase matched to a form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.attrs import IDX, IS_TITLE, LOWER, ORTH, POS, SPACY
from spacy.strings import StringStore, get_string_id
from spacy.tokens import Doc

from . import grammar
from .inventory import NO_FORM, NOUN, PARTS_OF_SPEECH, Inventory
from .spelling import find_form, normalize, stand_in

ATTRIBUTES = np.array([ORTH, IDX, LOWER, POS, IS_TITLE, SPACY], dtype=np.uint64)
PADDING = 5
"""Edge tokens around each Doc: more than any rule looks ahead, so Docs never see each other."""
CACHE_SIZE = 200_000
LOWER_CASE, CAPITALS, TITLE_CASE = range(3)


@dataclass
class Tokens:
    """Token `i` of Doc `d` is at position `bounds[d][0] + i` of every array."""

    bounds: list[tuple[int, int]]
    strings: StringStore
    orths: np.ndarray
    offsets: np.ndarray
    tags: np.ndarray
    cases: np.ndarray
    forms: np.ndarray
    """A phrase's form is on its first token."""
    unknown: dict[int, str]
    """Position -> normalized text, for words and symbols that the inventory lacks."""


def form_mask(inventory: Inventory, words: Iterable[str]) -> np.ndarray:
    forms = inventory.forms(words)
    mask = np.zeros(len(inventory.hashes), dtype=bool)
    mask[forms[forms != NO_FORM]] = True
    return mask


class FormMatcher:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._edge = np.zeros((PADDING, len(ATTRIBUTES)), dtype=np.uint64)
        self._edge[:, [0, 2]] = get_string_id(grammar.EDGE)
        self._unknown, self._inside, self._space, self._line_break, self._hyphen, self._dash = (
            inventory.form(text)
            for text in (
                grammar.UNKNOWN, grammar.INSIDE_PHRASE, grammar.SPACE, grammar.LINE_BREAK, "-", "--"
            )
        )  # fmt: skip
        self._is_determiner = form_mask(inventory, grammar.DETERMINERS - {"that", "which"})
        self._is_gap = form_mask(inventory, ["-", grammar.SPACE])
        self._opens_phrase = np.zeros(len(inventory.hashes), dtype=bool)
        self._opens_phrase[inventory.phrase_steps // len(inventory.hashes)] = True
        self._respelled: dict[int, tuple[int, str]] = {}

    def __call__(self, docs: Sequence[Doc]) -> Tokens:
        parts, bounds, end = [self._edge], [], 0
        for doc in docs:
            parts += (doc.to_array(ATTRIBUTES), self._edge)
            bounds.append((end + PADDING, end := end + PADDING + len(doc)))
        orths, offsets, lowers, tags, titles, spaces = np.concatenate(parts).T
        cases = (orths != lowers) + titles.view(np.int64)
        forms = self._inventory.forms_of_hashes(lowers)
        strings = docs[0].vocab.strings
        tokens = Tokens(bounds, strings, orths, offsets, tags.view(np.int64), cases, forms, {})
        self._respell(tokens, lowers, docs)
        self._join_phrases(tokens, spaces)
        return tokens

    def _respell(self, tokens: Tokens, lowers: np.ndarray, docs: Sequence[Doc]) -> None:
        (missing,) = (tokens.forms == NO_FORM).nonzero()
        if not len(missing):
            return
        if len(self._respelled) > CACHE_SIZE:
            self._respelled = {}
        respelled, found, doc = self._respelled, [], 0
        for position, key in zip(missing.tolist(), lowers[missing].tolist(), strict=True):
            if key not in respelled:
                while tokens.bounds[doc][1] <= position:
                    doc += 1
                word = normalize(docs[doc].vocab.strings[key])
                form = find_form(self._inventory, word)
                if form == NO_FORM:
                    text = stand_in(word)
                    form = self._unknown if text == grammar.UNKNOWN else self._inventory.form(text)
                respelled[key] = form, word
            form, word = respelled[key]
            if form == self._unknown:
                tokens.unknown[position] = word
            elif form == self._line_break and tokens.cases[position + 1] == LOWER_CASE:
                form = self._space  # a wrapped line
            found.append(form)
        tokens.forms[missing] = found

    def _join_phrases(self, tokens: Tokens, spaces: np.ndarray) -> None:
        inventory, forms = self._inventory, tokens.forms
        (hyphens,) = (forms == self._hyphen).nonzero()
        if len(hyphens):
            forms[hyphens[(spaces[hyphens] | spaces[hyphens - 1]) > 0]] = self._dash
        (firsts,) = self._opens_phrase[forms].nonzero()
        phrases, lasts = forms[firsts], firsts
        longest: dict[int, tuple[int, int]] = {}
        while len(firsts):
            lasts = lasts + 1
            lasts += self._is_gap[forms[lasts]]
            steps = phrases * len(inventory.hashes) + forms[lasts]
            places = inventory.phrase_steps[:-1].searchsorted(steps)
            (hits,) = (inventory.phrase_steps[places] == steps).nonzero()
            if not len(hits):
                break
            firsts, lasts = firsts[hits], lasts[hits]
            phrases = inventory.phrase_forms[places[hits]].astype(np.int64)
            whole = self._reads_as_phrase(tokens, firsts, lasts, phrases)
            matches = zip(lasts[whole].tolist(), phrases[whole].tolist(), strict=True)
            longest.update(zip(firsts[whole].tolist(), matches, strict=True))
        taken = 0
        for first in sorted(longest):
            if first > taken:
                taken, forms[first] = longest[first]
                forms[first + 1 : taken + 1] = self._inside

    def _reads_as_phrase(
        self, tokens: Tokens, firsts: np.ndarray, lasts: np.ndarray, phrases: np.ndarray
    ) -> np.ndarray:
        """Rule out "the good book" as the Bible, and "what kind of" as an adverb."""
        inventory = self._inventory
        groups = phrases * PARTS_OF_SPEECH + NOUN
        can_follow_determiner = inventory.sizes[groups] | inventory.sizes[groups + 2]
        return (
            inventory.is_entry[phrases]
            & (inventory.is_proper[phrases] <= tokens.cases[lasts])
            & (self._is_determiner[tokens.forms[firsts - 1]] <= can_follow_determiner)
        )
