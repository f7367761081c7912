"""The `overrides` setting: a user's own values for words, phrases and senses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import spacy

from ..english import grammar
from ..english.inflection import inflect
from ..english.spelling import normalize, split_words, stand_in, token_form
from ..errors import PsssError
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import NO_FORM, NOUN, PARTS_OF_SPEECH, VERB, load_inventory
from .emotions import EMOTIONS, FAINTEST, LEANS
from .entries import SENSE_NAME, Values
from .lexicon import Lexicon

Value = str | float | Mapping[str, float] | None
"""A word or sense whose values are taken, an orientation, emotions, or None for neutral."""
Setting = Mapping[str, Value] | Sequence[Sequence[Any]]

BREAKS_CONFIG = re.compile(r"[:=\n]|^\s*[#;\[@]")
WIDE_DOLLAR = "\uff04"
"""Matches "$", which spaCy doubles in a list each time that it saves a config."""
LONGEST_KEY = 200


def check_overrides(setting: Setting) -> None:
    """What can be checked before the lexicon is known."""
    for key, value in override_pairs(setting):
        check_override(key, value)
        if isinstance(setting, Mapping):
            if BREAKS_CONFIG.search(key) or ("." in key and isinstance(value, Mapping)):
                raise PsssError(
                    f"overrides: a spaCy config cannot hold the key {key!r} in a dict. "
                    f"Give a list of pairs: [[{key!r}, {value!r}], ...]."
                )
        elif "$" in key:
            raise PsssError(
                f"overrides: spaCy would change the $ of {key!r} when it saves a list. "
                "Write it as \\uff04, which matches $."
            )


def check_override(key: object, value: object) -> None:
    if not isinstance(key, str) or not 0 < len(normalize(key).strip()) <= LONGEST_KEY:
        raise PsssError(
            f"overrides: a key must be text of 1 to {LONGEST_KEY} characters, not {key!r:.60}."
        )
    if isinstance(value, Mapping):
        if not all(_is_between(amount, 0, 1) for amount in value.values()):
            raise PsssError(f"overrides: each emotion of {key!r} must be a number from 0 to 1.")
    elif not (value is None or isinstance(value, str) or _is_between(value, -1, 1)):
        raise PsssError(
            f"overrides: {key!r} has the value {value!r:.60}. Give a number from -1 to 1 "
            "(divide VADER's by 4), a word, a dict of emotions, or None."
        )


class Overrides:
    """A user's own values for words, phrases and senses, and where they apply in a batch."""

    def __init__(self, setting: Setting, lexicon: Lexicon) -> None:
        self.phrases: dict[tuple[int | str, ...], str] = {}
        """The words of each way to write a phrase, as forms or as text -> its key."""
        self._by_sense: dict[int, Values] = {}
        self._by_form: dict[int, Values] = {}
        self._by_text: dict[str, Values] = {}
        self._inventory = load_inventory()
        for key, value in override_pairs(setting):
            check_override(key, value)
            self._add(" ".join(normalize(key).split()), _values_of(key, value, lexicon))
        self._has_sense = np.zeros(len(self._inventory.is_unscored), dtype=bool)
        self._has_form = np.zeros(len(self._inventory.hashes), dtype=bool)
        self._has_sense[list(self._by_sense)] = self._has_form[list(self._by_form)] = True

    def find(
        self, forms: np.ndarray, senses: np.ndarray, unknown: Mapping[int, str]
    ) -> dict[int, Values]:
        """Position -> values; the arrays are by position. A word's override beats its sense's."""
        found = {}
        for keys, has, table in (
            (senses, self._has_sense, self._by_sense),
            (forms, self._has_form, self._by_form),
        ):
            for position in has.take(keys).nonzero()[0].tolist():
                found[position] = table[int(keys[position])]
        by_text = self._by_text
        return found | {i: by_text[word] for i, word in unknown.items() if word in by_text}

    def _add(self, key: str, values: Values) -> None:
        if SENSE_NAME.fullmatch(key):
            if key not in load_glossary().ids:
                raise PsssError(f"overrides: {key!r} is not the name of a WordNet 3.0 sense.")
            self._by_sense[load_glossary().ids[key]] = values
            return
        self._by_text[key] = values
        if (form := token_form(self._inventory, key)) != NO_FORM:
            self._by_form[form] = values
        for pos in range(PARTS_OF_SPEECH):
            for other in self._inflections(key, pos):
                if isinstance(other, int):
                    self._by_form.setdefault(other, values)
                else:
                    self._by_text.setdefault(other, values)
        for words in self._splits(key):
            if len(words) > 1:
                self._add_phrase(words, key)
            elif words and form == NO_FORM and stand_in(words[0]) not in grammar.UNLISTED:
                self.phrases[words] = key

    def _add_phrase(self, words: tuple[str, ...], key: str) -> None:
        """As given, and inflected as a verb ("ran small") or as a noun ("side effects")."""
        self.phrases[words] = key
        irregular = self._inventory.verb_forms(token_form(self._inventory, words[0]))
        verbs: list[int | str] = [*inflect(words[0], VERB), *irregular]
        for verb in verbs:
            self.phrases.setdefault((verb, *words[1:]), key)
        for noun in inflect(words[-1], NOUN):
            self.phrases.setdefault((*words[:-1], noun), key)

    def _inflections(self, word: str, pos: int) -> Iterator[int | str]:
        """Forms for a word of the inventory, and texts for another."""
        inventory = self._inventory
        if (form := token_form(inventory, word)) == NO_FORM:
            yield from inflect(word, pos)
        elif senses := inventory.senses(form, pos)[0].tolist():
            for other in map(inventory.form, inflect(word, pos) + inflect(word + word[-1], pos)):
                # "number" is no inflection of "numb" in its main sense.
                main = inventory.senses(other)[0][:1].tolist() if other != NO_FORM else []
                if main and main[0] in senses:
                    yield other

    def _splits(self, key: str) -> set[tuple[str, ...]]:
        """The tokens that the key may become, typed in small letters or capitals (":d", ":D")."""
        splits = {split_words(key)} if any(map(str.isalpha, key)) else set()
        for text in (key, key.upper()):
            tokens = (token.lower_ for token in self._tokenizer(text) if not token.is_space)
            splits.add(tuple(token for token in tokens if token != "-"))
        return splits

    @cached_property
    def _tokenizer(self) -> Any:
        return spacy.blank("en").tokenizer


def override_pairs(setting: Setting) -> list[Sequence[Any]]:
    if isinstance(setting, Mapping):
        return list(setting.items())
    if isinstance(setting, list | tuple) and all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in setting
    ):
        return list(setting)
    raise PsssError("overrides must be a dict, or a list of [key, value] pairs.")


def _is_between(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def _values_of(key: str, value: Value, lexicon: Lexicon) -> Values:
    if isinstance(value, Mapping):
        return _from_emotions(value, lexicon.emotion_names)
    if not isinstance(value, str):
        return _from_orientation(key, value or 0.0, lexicon)
    entry = lexicon.entry(value)
    if not entry:
        raise PsssError(f"overrides: the lexicon has no values for {value!r}.")
    return lexicon.values(entry)


def _from_emotions(amounts: Mapping[str, float], names: tuple[str, ...]) -> Values:
    for name in amounts.keys() - names:
        raise PsssError(f"overrides: {name!r} is not one of the emotions: {', '.join(names)}.")
    leans = dict(zip(EMOTIONS, LEANS.tolist(), strict=True))
    orientation = min(max(sum(leans.get(n, 0) * amount for n, amount in amounts.items()), -1), 1)
    return Values(
        np.array([amounts.get(name, 0.0) for name in names]), orientation, abs(orientation)
    )


def _from_orientation(key: str, orientation: float, lexicon: Lexicon) -> Values:
    """The emotions are the key's own if they lean that way, and else those of "good" or "bad"."""
    emotions = np.zeros(len(lexicon.emotion_names))
    for entry in filter(None, map(lexicon.entry, (key, "good", "bad"))):
        model = lexicon.values(entry)
        if model.orientation * np.sign(orientation) >= FAINTEST:
            emotions = np.minimum(model.emotions * orientation / model.orientation, 1)
            break
    return Values(emotions, orientation, abs(orientation))
