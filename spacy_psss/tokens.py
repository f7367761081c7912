"""A batch of Docs as flat arrays, with each word and phrase matched to a form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_TITLE, LOWER, ORTH, POS
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc

from . import grammar
from .inventory import NO_FORM, NOUN, PARTS_OF_SPEECH, Inventory
from .spelling import find_form, normalize, stand_in

ATTRIBUTES: Any = [int(name) for name in (ORTH, IDX, LOWER, POS, IS_TITLE)]
PADDING = 5
"""Edge tokens around each Doc: more than any rule looks ahead, so Docs never see each other."""
CACHE_SIZE = 200_000
TOKENIZER_CACHE = 300_000
COMMON_FORMS = 2**16
SLOT_MASK = 2**19 - 1
STEP_MASK = 2**21 - 1
LOWER_CASE, CAPITALS, TITLE_CASE = range(3)


@dataclass
class Tokens:
    """Token `i` of Doc `d` is at position `bounds[d][0] + i` of every array."""

    bounds: list[tuple[int, int]]
    orths: np.ndarray
    offsets: np.ndarray
    tags: np.ndarray
    cases: np.ndarray
    forms: np.ndarray
    """A phrase's form is on its first token."""
    unknown: dict[int, str]
    """Position -> normalized text, for words and symbols that the inventory lacks."""


def with_large_cache(nlp: Language) -> Language:
    """spaCy's tokenizer caches 10,000 chunks, which the first reviews of a corpus use up."""
    if hasattr(nlp.tokenizer, "max_cache_size"):
        nlp.tokenizer.max_cache_size = TOKENIZER_CACHE
    return nlp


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
        self._stand_ins = {
            text: inventory.form(text) for text in grammar.STAND_INS | grammar.PUNCTUATION
        }
        self._inside, self._space, self._line_break, self._hyphen, self._dash = (
            self._stand_ins[text]
            for text in (grammar.INSIDE_PHRASE, grammar.SPACE, grammar.LINE_BREAK, "-", "--")
        )
        self._is_determiner = form_mask(inventory, grammar.DETERMINERS - {"that", "which"})
        self._is_gap = form_mask(inventory, ["-", grammar.SPACE])
        # Two tables that spare most tokens a binary search: the common form that a hash may be,
        # and whether two forms in a row may continue a phrase.
        (common,) = (inventory.hash_forms < COMMON_FORMS).nonzero()
        self._common_hashes = inventory.hashes[common[inventory.hash_forms[common].argsort()]]
        slots, commonest = np.unique(self._common_hashes & SLOT_MASK, return_index=True)
        self._slots = np.zeros(SLOT_MASK + 1, dtype=np.uint16)
        self._slots[slots] = commonest
        self._may_step = np.zeros(STEP_MASK + 1, dtype=bool)
        self._may_step[inventory.phrase_steps & STEP_MASK] = True
        self._respelled: dict[int, tuple[int, str]] = {}

    def __call__(self, docs: Sequence[Doc]) -> Tokens:
        parts: list[np.ndarray] = [self._edge]
        bounds, end = [], 0
        for doc in docs:
            parts += (doc.to_array(ATTRIBUTES), self._edge)
            bounds.append((end + PADDING, end := end + PADDING + len(doc)))
        orths, offsets, lowers, tags, titles = np.concatenate(parts).T.copy()
        cases = (orths != lowers) + titles.view(np.int64)
        forms = self._slots.take(lowers.view(np.int64) & SLOT_MASK).astype(np.int64)
        tokens = Tokens(bounds, orths, offsets, tags.view(np.int64), cases, forms, {})
        (rare,) = (self._common_hashes.take(forms) != lowers).nonzero()
        if len(rare):
            forms[rare] = self._inventory.forms_of_hashes(lowers[rare])
            self._respell(tokens, rare[forms[rare] == NO_FORM], lowers, docs)
        self._join_phrases(tokens)
        return tokens

    def _respell(
        self, tokens: Tokens, missing: np.ndarray, lowers: np.ndarray, docs: Sequence[Doc]
    ) -> None:
        if len(self._respelled) > CACHE_SIZE:
            self._respelled = {}
        respelled, found, doc = self._respelled, [], 0
        for position, key in zip(missing.tolist(), lowers[missing].tolist(), strict=True):
            if key not in respelled:
                while tokens.bounds[doc][1] <= position:
                    doc += 1
                respelled[key] = self._read(docs[doc].vocab.strings[key])
            form, word = respelled[key]
            if word:
                tokens.unknown[position] = word
            elif form == self._line_break and tokens.cases[position + 1] == LOWER_CASE:
                form = self._space  # a wrapped line
            found.append(form)
        tokens.forms[missing] = found

    def _read(self, text: str) -> tuple[int, str]:
        """Return the form, and the word itself if only a stand-in for it was found."""
        word = normalize(text)
        form = find_form(self._inventory, word)
        if form != NO_FORM:
            return form, ""
        kind = stand_in(word)
        return self._stand_ins[kind], word if kind in grammar.UNLISTED else ""

    def _join_phrases(self, tokens: Tokens) -> None:
        inventory, forms = self._inventory, tokens.forms
        (hyphens,) = (forms == self._hyphen).nonzero()
        if len(hyphens):
            is_spaced = tokens.offsets[hyphens + 1] != tokens.offsets[hyphens] + 1
            forms[hyphens[is_spaced]] = self._dash
        following = np.arange(1, len(forms) - 1)
        following += self._is_gap.take(forms[1:-1])
        steps = forms[:-2] * len(inventory.hashes) + forms.take(following)
        (firsts,) = self._may_step.take(steps & STEP_MASK).nonzero()
        steps, lasts, found = steps[firsts], following[firsts], []
        while len(firsts):
            places = inventory.phrase_steps[:-1].searchsorted(steps)
            (hits,) = (inventory.phrase_steps[places] == steps).nonzero()
            if not len(hits):
                break
            firsts, lasts, phrases = firsts[hits], lasts[hits], inventory.phrase_forms[places[hits]]
            (entries,) = inventory.is_entry[phrases].nonzero()
            if len(entries):
                found.append((firsts[entries], lasts[entries], phrases[entries]))
            lasts = following[lasts]
            steps = phrases.astype(np.int64) * len(inventory.hashes) + forms[lasts]
        if not found:
            return
        matches = np.concatenate(found, axis=1)
        first, last, phrase = matches[:, self._reads_as_phrase(tokens, *matches)].tolist()
        longest = dict(zip(first, zip(last, phrase, strict=True), strict=True))
        taken = 0
        for start in sorted(longest):
            if start > taken:
                taken, forms[start] = longest[start]
                forms[start + 1 : taken + 1] = self._inside

    def _reads_as_phrase(
        self, tokens: Tokens, firsts: np.ndarray, lasts: np.ndarray, phrases: np.ndarray
    ) -> np.ndarray:
        """Rule out "the good book" as the Bible, and "what kind of" as an adverb."""
        inventory = self._inventory
        groups = phrases * PARTS_OF_SPEECH + NOUN
        can_follow_determiner = inventory.sizes[groups] | inventory.sizes[groups + 2]
        return (
            (inventory.is_proper[phrases] <= tokens.cases[lasts])
            & (self._is_determiner[tokens.forms[firsts - 1]] <= can_follow_determiner)
            & (inventory.needs_hyphen[phrases] <= (tokens.forms[firsts + 1] == self._hyphen))
        )
