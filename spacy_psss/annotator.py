"""From a batch of Docs to a record for every token: form, sense, values, then context."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from .context import ContextRules, Effects
from .domains import check_domains, domain_preference
from .emotions import SCALE, to_thousandths
from .inventory import NO_SENSE
from .lexicon import Lexicon, Values
from .overrides import Overrides
from .records import record_type
from .senses import load_chooser
from .tokens import CACHE_SIZE, Tokens

DENIED_PRAISE, DENIED_BLAME = -0.75, -0.35
"""What negation multiplies by: "not good" is nearly bad, while "not bad" is faint praise."""
STRONGEST_DENIED = 0.55
"""Denying a stronger word says no more: "not superb" is no worse than "not good"."""
COMPLAINT = -0.4


class Batch(NamedTuple):
    tokens: Tokens
    records: np.ndarray
    """By position in `tokens`."""


class Annotator:
    def __init__(
        self,
        lexicon: Lexicon,
        overrides: Mapping[str, str | None] | None = None,
        domains: Sequence[str] = (),
    ) -> None:
        self.lexicon = lexicon
        self._settings = overrides, domains
        self._overrides = Overrides(overrides, lexicon) if overrides else None
        self._domains = domains
        if domains:
            check_domains(domains)
        self._chooser = load_chooser()
        self._rules = ContextRules(self._chooser.inventory)
        self._record_type = record_type(len(lexicon.emotion_names))
        # A record for each row of the lexicon, then the blank one that NO_SENSE selects.
        blanks = np.zeros(len(lexicon.arrays["known"]) + 1, dtype=self._record_type)
        blanks["is_scored"][:-1] = lexicon.arrays["known"]
        blanks["emotions"][:-1] = lexicon.arrays["emotions"]
        blanks["orientation"][:-1] = lexicon.arrays["orientations"]
        blanks["gain"] = SCALE
        self._templates = blanks
        self._unlisted = lru_cache(CACHE_SIZE)(self._read_unlisted)

    def __call__(self, docs: Sequence[Doc]) -> Batch:
        tokens = self._chooser.match_forms(docs)
        preference = domain_preference(self._domains, docs, tokens) if self._domains else None
        choice = self._chooser(tokens, preference)
        records = self._templates.take(np.where(choice.is_scorable, choice.senses, NO_SENSE))
        is_scorable = choice.is_scorable.data
        for position, word in tokens.unknown.items():
            if is_scorable[position] and (record := self._unlisted(word)) is not None:
                records[position] = record
        if self._overrides:
            for position, values in self._overrides.find(tokens, choice.senses).items():
                records[position], is_scorable[position] = self._record(values), True
        effects = self._rules(tokens.forms, choice, records["orientation"] / SCALE)
        self._apply(effects, records)
        records["start"], records["word"] = tokens.offsets, tokens.orths
        records["sense"], records["word_class"] = choice.senses, choice.classes
        return Batch(tokens, records)

    def __reduce__(self) -> tuple[Any, ...]:
        return Annotator, (self.lexicon, *self._settings)

    def _read_unlisted(self, word: str) -> np.void | None:
        if word in self.lexicon.word_rows:
            return self._templates[self.lexicon.word_rows[word]]
        entry = self.lexicon.entry(word)
        return self._record(self.lexicon.values(entry)) if entry else None

    def _record(self, values: Values) -> np.void:
        record = self._templates[-1].copy()
        record["is_scored"], record["orientation"] = True, round(values.orientation * SCALE)
        record["emotions"] = to_thousandths(values.emotions)
        return record

    def _apply(self, effects: Effects, records: np.ndarray) -> None:
        orientations, gains = records["orientation"], records["gain"]
        negators, adverbs, complaints = effects.negators, effects.adverbs, set(effects.complaints)
        changed = [*negators.keys() | adverbs.keys() | complaints]
        if changed:
            before = (orientations[changed] / SCALE).tolist()
            after = [
                _in_context(own, effects.degrees.get(i, 1.0), i in negators, i in complaints)
                for i, own in zip(changed, before, strict=True)
            ]
            orientations[changed], gains[changed] = to_thousandths(np.array(after)).T
            records["negator"][changed] = [negators.get(i, i) - i for i in changed]
            records["adverb"][changed] = [adverbs.get(i, i) - i for i in changed]
        if effects.spent:
            records[effects.spent] = self._templates[-1]
        records["emphasis"] = effects.emphasis * 100


def _in_context(
    orientation: float, degree: float, is_negated: bool, is_complaint: bool
) -> tuple[float, float]:
    """Return the orientation, and what the emotions are multiplied by (below 0: turned round)."""
    strength = abs(orientation)
    if is_negated:
        gain = DENIED_PRAISE if orientation > 0 else DENIED_BLAME
        gain *= STRONGEST_DENIED / max(strength, STRONGEST_DENIED)
        gain /= max(degree, 1) ** 0.5  # "not very good" is milder than "not good"
    elif is_complaint:
        return COMPLAINT, -1.0 if orientation > 0 else 1.0
    else:
        # Approaches 1 and never passes it, so "very good" stays below "very superb".
        gain = (1 - (1 - strength) ** degree) / strength if strength else degree
    return orientation * gain, gain
