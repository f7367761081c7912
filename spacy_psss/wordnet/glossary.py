"""WordNet's names, glosses and relations, by sense id."""

from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ..storage import DATA, read_archive, unpack_strings


class Glossary:
    """WordNet's text and relations. Each part is unpacked when it is first needed."""

    def __init__(self, folder: Path = DATA) -> None:
        self._folder = folder

    @cached_property
    def names(self) -> list[str]:
        return unpack_strings(read_archive("glossary", self._folder / "names.npz").arrays["names"])

    @cached_property
    def ids(self) -> dict[str, int]:
        return {name: sense for sense, name in enumerate(self.names)}

    @cached_property
    def glosses(self) -> list[str]:
        return unpack_strings(self._arrays["glosses"])

    @cached_property
    def synonyms(self) -> list[list[str]]:
        """By sense: its lemmas, in lower case, with spaces between words."""
        return [line.split("\t") for line in unpack_strings(self._arrays["synonyms"])]

    @cached_property
    def headwords(self) -> list[str]:
        """Lemmas in common use, most frequent first."""
        return unpack_strings(self._arrays["headwords"])

    def relation(self, name: str) -> np.ndarray:
        """Pairs of sense ids: antonym, similar, also, derivation, pertainym, attribute,
        hypernym or verb_group."""
        return self._arrays[f"relation_{name}"]

    @cached_property
    def _arrays(self) -> dict[str, np.ndarray]:
        return read_archive("glossary", self._folder / "glossary.npz").arrays


@cache
def load_glossary() -> Glossary:
    return Glossary()
