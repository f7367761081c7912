"""From a batch of Docs to a record for every token: form, sense, values, then context."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import LOWER
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..english.grammar import DEGREES, INSIDE_PHRASE, LINE_BREAK
from ..lexicon.emotions import SCALE, to_thousandths
from ..lexicon.entries import Values
from ..lexicon.lexicon import Lexicon
from ..lexicon.overrides import Overrides, Setting
from ..wordnet.inventory import NO_SENSE
from .hashtags import hashtag_values, hashtag_words
from .idioms import Idioms, Spelling
from .leans import token_leans
from .names import NameHider
from .preference import domain_preference
from .records import record_type
from .rules import ContextRules
from .senses import Choice, load_chooser
from .tokens import CACHE_SIZE, Tokens

DENIED_PRAISE, DENIED_BLAME = -0.75, -0.35
"""What negation multiplies by: "not good" is nearly bad, while "not bad" is faint praise."""
STRONGEST_DENIED = 0.55
"""Denying a stronger word says no more: "not superb" is no worse than "not good"."""
COMPLAINT = -0.4
STOPS = (".", "!", "?", LINE_BREAK)
CLOSERS = ('"', "'", ")", "]")
"""Straight after a stop, these still belong to its sentence."""
EFFECT_FIELDS = ("orientation", "gain", "negator", "adverb")


class Batch(NamedTuple):
    """The tokens of some Docs, and a record for each."""

    tokens: Tokens
    records: np.ndarray
    """By position in `tokens`."""
    overridden: np.ndarray
    """The positions whose values a user's override set."""


class Annotator:
    """Reads Docs with one lexicon: senses, their values, and the context rules."""

    def __init__(
        self,
        lexicon: Lexicon,
        overrides: Setting | None = None,
        domains: Sequence[str] = (),
    ) -> None:
        self.lexicon = lexicon
        self._has_leans = lexicon.has_leans
        self._settings = overrides, domains
        self._overrides = Overrides(overrides, lexicon) if overrides else None
        self._domains = domains
        self._chooser = load_chooser()
        phrases: dict[Spelling, str] = {tuple(w.split()): w for w in lexicon.words if " " in w}
        phrases |= self._overrides.phrases if self._overrides else {}
        self._idioms = Idioms(self._chooser.inventory, phrases)
        self._rules = ContextRules(self._chooser.inventory)
        inventory = self._chooser.inventory
        self._hide_names = NameHider(inventory)
        self._is_stop, self._is_closer = inventory.mask(STOPS), inventory.mask(CLOSERS)
        (self._inside,) = inventory.required_forms([INSIDE_PHRASE])
        self._record_type = record_type(len(lexicon.emotion_names))
        # A record for each row of the lexicon, then the blank one that NO_SENSE selects.
        blanks = np.zeros(len(lexicon.arrays["known"]) + 1, dtype=self._record_type)
        blanks["is_scored"][:-1] = lexicon.arrays["known"]
        blanks["emotions"][:-1] = lexicon.arrays["emotions"]
        blanks["orientation"][:-1] = blanks["own_orientation"][:-1] = lexicon.arrays["orientations"]
        blanks["gain"] = SCALE
        self._templates = blanks
        self._unlisted = lru_cache(CACHE_SIZE)(self._read_unlisted)
        self._hashtag = lru_cache(CACHE_SIZE)(self._read_hashtag)

    def __call__(self, docs: Sequence[Doc]) -> Batch:
        tokens = self._chooser.match_forms(docs, self._idioms)
        self._hide_names(tokens, docs)
        preference = domain_preference(self._domains, docs, tokens) if self._domains else None
        choice = self._chooser(tokens, preference)
        records = self._templates.take(np.where(choice.is_scorable, choice.senses, NO_SENSE))
        is_scorable, hashtags = choice.is_scorable, []
        for position, word in tokens.unknown.items():
            if is_scorable[position] and (record := self._unlisted(word)) is not None:
                records[position] = record
            if word == "#" and position + 1 in tokens.unknown:
                hashtags.append(position + 1)
        for position in hashtags:
            doc = docs[tokens.doc_at(position)]
            if (record := self._hashtag(doc.vocab.strings[tokens.orths[position]])) is not None:
                records[position], is_scorable[position] = record, True
        own = (
            self._overrides.find(tokens.forms, choice.senses, tokens.unknown)
            if self._overrides
            else {}
        )
        for position, values in own.items():
            records[position], is_scorable[position] = self._record(values), True
        self._apply_rules(tokens, choice, records)
        records["start"], records["word"] = tokens.offsets, tokens.orths
        records["sense"], records["word_class"] = choice.senses, choice.classes
        self._mark_breaks(tokens, records)
        overridden = np.fromiter(own, np.intp)
        if self._has_leans:
            records["lean"] = token_leans(self.lexicon, tokens, records, overridden)
        return Batch(tokens, records, overridden)

    def __reduce__(self) -> tuple[Any, ...]:
        return Annotator, (self.lexicon, *self._settings)

    def _mark_breaks(self, tokens: Tokens, records: np.ndarray) -> None:
        forms, is_stop = tokens.forms, self._is_stop.take(tokens.forms)
        for i in (self._is_closer.take(forms[1:]) & is_stop[:-1]).nonzero()[0].tolist():
            is_stop[i + 1] = tokens.offsets.item(i + 1) == tokens.offsets.item(i) + 1
        records["is_stop"], records["is_inside"] = is_stop, forms == self._inside

    def _read_unlisted(self, word: str) -> np.void | None:
        if word in self.lexicon.word_rows:
            return self._templates[self.lexicon.word_rows[word]]
        entry = self.lexicon.entry(word)
        return self._record(self.lexicon.values(entry)) if entry else None

    def _read_hashtag(self, tag: str) -> np.void | None:
        if not (words := hashtag_words(tag)):
            return None
        doc = Doc(Vocab(lex_attr_getters={LOWER: str.lower}), words)
        return self._record(hashtag_values(self([doc]).records, self.lexicon.emotion_names))

    def _record(self, values: Values) -> np.void:
        record = self._templates[-1].copy()
        record["is_scored"], record["orientation"] = True, round(values.orientation * SCALE)
        record["own_orientation"] = record["orientation"]
        record["emotions"] = to_thousandths(values.emotions)
        return record

    def _apply_rules(self, tokens: Tokens, choice: Choice, records: np.ndarray) -> None:
        """The rules see no white space, so `places` leads from their positions to the batch's."""
        kept = slice(None) if tokens.unspaced is None else tokens.unspaced
        places = range(len(records)) if tokens.unspaced is None else tokens.unspaced.data
        text = self._rules(
            tokens.forms[kept],
            choice.classes[kept],
            choice.is_scorable[kept],
            records["orientation"][kept] / SCALE,
        )
        negators, adverbs, words = text.negators, text.adverbs, text.words
        if changed := negators.keys() | adverbs.keys() | text.complaints:
            orientations, gains, to_negators, to_adverbs = (records[n].data for n in EFFECT_FIELDS)
            for i in changed:
                place, degree = places[i], DEGREES[words[adverbs[i]]] if i in adverbs else 1.0
                orientations[place], gains[place] = _in_context(
                    text.orientations[i], degree, i in negators, i in text.complaints
                )
                to_negators[place] = places[negators.get(i, i)] - place
                to_adverbs[place] = places[adverbs.get(i, i)] - place
        for i in text.complaints:
            records["is_complaint"][places[i]] = True
        if text.spent:
            records.put([places[i] for i in text.spent], self._templates[-1:])
        records["emphasis"][kept] = text.emphasis


def intensify(value: float, degree: float) -> float:
    """It nears 1 in size and never passes it, so "very good" stays below "very superb"."""
    return math.copysign(1 - (1 - min(abs(value), 1)) ** degree, value)


@lru_cache(maxsize=2**14)
def _in_context(
    orientation: float, degree: float, is_negated: bool, is_complaint: bool
) -> tuple[int, int]:
    """The record's orientation and gain, in thousandths."""
    strength = abs(orientation)
    if is_negated:
        gain = DENIED_PRAISE if orientation > 0 else DENIED_BLAME
        gain *= STRONGEST_DENIED / max(strength, STRONGEST_DENIED)
        gain /= max(degree, 1) ** 0.5  # "not very good" is milder than "not good"
    elif is_complaint:
        return round(COMPLAINT * SCALE), -SCALE if orientation > 0 else SCALE
    else:
        gain = intensify(strength, degree) / strength if strength else degree
    return round(orientation * gain * SCALE), round(gain * SCALE)
