"""A batch of Docs as flat arrays, with each word and phrase matched to a form."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_TITLE, LOWER, ORTH, POS
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..english import grammar
from ..english.spelling import find_spelling, normalize, stand_in
from ..wordnet.inventory import NO_FORM, Inventory
from .idioms import Idioms
from .phrases import PhraseJoiner

ATTRIBUTES: Any = [int(name) for name in (ORTH, IDX, LOWER, POS, IS_TITLE)]
PADDING = 5
"""Edge tokens around each Doc: more than any rule looks ahead, so Docs never see each other."""
CACHE_SIZE = 200_000
TOKENIZER_CACHE = 1_000_000
COMMON_FORMS = 2**16
SLOT_MASK = 2**19 - 1
LOWER_CASE, CAPITALS, TITLE_CASE = range(3)


@dataclass
class Tokens:
    """Token `i` of Doc `d` is at position `bounds[d][0] + i` of every array."""

    bounds: list[tuple[int, int]]
    orths: np.ndarray
    lowers: np.ndarray
    offsets: np.ndarray
    tags: np.ndarray
    cases: np.ndarray
    forms: np.ndarray
    """A phrase's form is on its first token."""
    unknown: dict[int, str]
    """Position -> normalized text of idioms, and words and symbols that the inventory lacks."""
    merged: list[int]
    """Positions of tokens that hold several words."""
    respelled: dict[int, int]
    """Position -> the hash of the usual spelling, for such words as "goood" and "naïve"."""
    unspaced: np.ndarray | None = None
    """If some tokens are mere white space, the positions of the others."""

    def beside(self, positions: np.ndarray, step: int) -> np.ndarray:
        """The positions this many tokens on, without counting white space."""
        if self.unspaced is None:
            return positions + step
        return self.unspaced.take(self.unspaced.searchsorted(positions) + step)

    def doc_at(self, position: int) -> int:
        """The number of the Doc that a position is in, or comes after."""
        return bisect(self._later_starts, position)

    @cached_property
    def _later_starts(self) -> list[int]:
        return [start for start, _ in self.bounds[1:]]


def with_large_cache(nlp: Language) -> Language:
    """spaCy's tokenizer caches 10,000 chunks, which the first reviews of a corpus use up."""
    if hasattr(nlp.tokenizer, "max_cache_size"):
        nlp.tokenizer.max_cache_size = TOKENIZER_CACHE
    return nlp


class FormMatcher:
    """Matches the words and phrases of Docs to the inventory's forms."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._edge = np.zeros((len(ATTRIBUTES), PADDING), dtype=np.uint64)
        self._edge[[0, 2]] = get_string_id(grammar.EDGE)
        kinds = sorted(grammar.STAND_INS | grammar.PUNCTUATION)
        self._stand_ins = dict(zip(kinds, inventory.required_forms(kinds).tolist(), strict=True))
        self._space = self._stand_ins[grammar.SPACE]
        self._line_break = self._stand_ins[grammar.LINE_BREAK]
        self._inside = self._stand_ins[grammar.INSIDE_PHRASE]
        self._unknown = self._stand_ins[grammar.UNKNOWN]
        self._unlisted = {self._stand_ins[kind] for kind in grammar.UNLISTED}
        self._join_phrases = PhraseJoiner(inventory)
        # A table of the common form that a hash may be spares most tokens a binary search.
        (common,) = (inventory.hash_forms < COMMON_FORMS).nonzero()
        self._common_hashes = inventory.hashes[common[inventory.hash_forms[common].argsort()]]
        slots, commonest = np.unique(self._common_hashes & SLOT_MASK, return_index=True)
        self._slots = np.zeros(SLOT_MASK + 1, dtype=np.uint16)
        self._slots[slots] = commonest
        self._seen: dict[int, tuple[int, str, int, bool]] = {}

    def __call__(self, docs: Sequence[Doc], idioms: Idioms | None = None) -> Tokens:
        parts: list[np.ndarray] = [self._edge]
        bounds, end = [], 0
        for doc in docs:
            parts += (doc.to_array(ATTRIBUTES).T, self._edge)
            bounds.append((end + PADDING, end := end + PADDING + len(doc)))
        table = np.empty((len(ATTRIBUTES), end + PADDING), dtype=np.uint64)
        np.concatenate(parts, axis=1, out=table)
        signed = table.view(np.int64)
        orths, offsets, lowers = table[0], table[1], table[2]
        cases = signed[4] + (orths != lowers)
        forms = self._slots.take(signed[2] & SLOT_MASK).astype(np.int64)
        tokens = Tokens(bounds, orths, lowers, offsets, signed[3], cases, forms, {}, [], {})
        (rare,) = (self._common_hashes.take(forms) != lowers).nonzero()
        texts: dict[int, str] = {}
        if len(rare):
            forms[rare] = found = self._inventory.forms_of_hashes(lowers[rare])
            texts = self._respell(tokens, rare[found == NO_FORM], lowers, docs)
        if np.count_nonzero(is_space := forms == self._space):
            (tokens.unspaced,) = (~is_space).nonzero()
        names = self._join_phrases(forms, offsets, cases, texts, idioms)
        current, single_words = forms.data, idioms.single_words if idioms else {}
        for position, word in texts.items():
            if position in names or current[position] == self._inside:
                continue
            if word in single_words:
                current[position], names[position] = self._unknown, single_words[word]
            elif current[position] in self._unlisted:
                tokens.unknown[position] = word
        for position, name in names.items():
            # Its first word's tag and capital say nothing of the whole.
            tokens.unknown[position], tokens.tags[position] = name, 0
            cases[position] %= TITLE_CASE
        return tokens

    def _respell(
        self, tokens: Tokens, missing: np.ndarray, lowers: np.ndarray, docs: Sequence[Doc]
    ) -> dict[int, str]:
        """Fill in the missing forms. Returns position -> text, where that took a stand-in."""
        if len(self._seen) > CACHE_SIZE:
            self._seen = {}
        seen, forms, texts, line_break = self._seen, tokens.forms.data, {}, self._line_break
        for position, key in zip(missing.tolist(), lowers[missing].tolist(), strict=True):
            if not (found := seen.get(key)):
                found = seen[key] = self._read(docs[tokens.doc_at(position)].vocab.strings[key])
            form, word, usual_hash, is_merged = found
            if is_merged:
                tokens.merged.append(position)
            if usual_hash:
                tokens.respelled[position] = usual_hash
            elif word:
                texts[position] = word
            if form == line_break and tokens.cases[position + 1] == LOWER_CASE:
                form = self._space  # a wrapped line
            forms[position] = form
        return texts

    def _read(self, text: str) -> tuple[int, str, int, bool]:
        """The form or a stand-in; the spelling; its hash, or 0 for a stand-in; whether the text is
        several words."""
        form, word = find_spelling(self._inventory, normalize(text))
        is_merged = len(text.split()) > 1
        if form == NO_FORM:
            return self._stand_ins[stand_in(word)], word, 0, is_merged
        return form, word, get_string_id(word), is_merged
