"""The `overrides` setting: words and senses that take the values of another, or none."""

import re
from collections.abc import Mapping

import numpy as np

from ..english.inflection import inflect
from ..english.spelling import find_form, normalize
from ..errors import PsssError
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import NO_FORM, PARTS_OF_SPEECH, load_inventory
from .entries import SENSE_NAME, Values
from .lexicon import Lexicon

BREAKS_CONFIG = re.compile(r"[:=\n]|^\s*[#;\[]")


def check_overrides(settings: Mapping[str, str | None]) -> None:
    """What can be checked before the lexicon is known."""
    for key in filter(BREAKS_CONFIG.search, settings):
        raise PsssError(
            f"overrides: a spaCy config cannot hold the key {key!r}, so the pipeline "
            "could not be saved and loaded again."
        )


class Overrides:
    """A user's own values for words and senses, and where they apply in a batch."""

    def __init__(self, settings: Mapping[str, str | None], lexicon: Lexicon) -> None:
        self._by_sense: dict[int, Values] = {}
        self._by_form: dict[int, Values] = {}
        self._by_text: dict[str, Values] = {}
        for key, source in settings.items():
            self._add(normalize(key).strip(), _values_of(source, lexicon))

    def find(
        self, forms: np.ndarray, senses: np.ndarray, unknown: Mapping[int, str]
    ) -> dict[int, Values]:
        """Position -> values. A word's override beats that of its sense."""
        found = {}
        for keys, table in ((senses, self._by_sense), (forms, self._by_form)):
            for position in np.isin(keys, list(table)).nonzero()[0].tolist():
                found[position] = table[int(keys[position])]
        by_text = self._by_text
        return found | {i: by_text[word] for i, word in unknown.items() if word in by_text}

    def _add(self, key: str, values: Values) -> None:
        inventory = load_inventory()
        if SENSE_NAME.fullmatch(key):
            if key not in load_glossary().ids:
                raise PsssError(f"overrides: {key!r} is not the name of a WordNet 3.0 sense.")
            self._by_sense[load_glossary().ids[key]] = values
        elif (form := find_form(inventory, key)) != NO_FORM:
            self._by_form[form] = values
            for pos in range(PARTS_OF_SPEECH):
                senses = inventory.senses(form, pos)[0]
                for other in inventory.forms(inflect(key, pos) + inflect(key + key[-1], pos)):
                    # "number" is no inflection of "numb" in its main sense.
                    if other != NO_FORM and np.isin(inventory.senses(other)[0][:1], senses).any():
                        self._by_form.setdefault(int(other), values)
        elif len(key.split()) != 1 or any(map(str.isalpha, key)) and "-" in key:
            raise PsssError(f"overrides: {key!r} is neither one word nor a phrase of WordNet.")
        else:
            self._by_text[key] = values
            for pos in range(PARTS_OF_SPEECH):
                self._by_text = dict.fromkeys(inflect(key, pos), values) | self._by_text


def _values_of(source: str | None, lexicon: Lexicon) -> Values:
    if source is None:
        return Values(np.zeros(len(lexicon.emotion_names)), 0.0, 0.0)
    entry = lexicon.entry(source)
    if not entry:
        raise PsssError(f"overrides: the lexicon has no values for {source!r}.")
    return lexicon.values(entry)
