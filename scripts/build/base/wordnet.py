"""WordNet 3.0, read once through NLTK into plain lists and arrays."""

import warnings
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader
from nltk.data import ZipFilePathPointer

PARTS_OF_SPEECH = "nvar"
KEY_TYPES = {"1": 0, "2": 1, "3": 2, "4": 3, "5": 2}
SYNSET_RELATIONS = {
    "similar": "similar_tos",
    "also": "also_sees",
    "hypernym": "hypernyms",
    "attribute": "attributes",
    "verb_group": "verb_groups",
    "cause": "causes",
    "usage": "usage_domains",
    "topic": "topic_domains",
}
LEMMA_RELATIONS = {
    "antonym": "antonyms",
    "derivation": "derivationally_related_forms",
    "pertainym": "pertainyms",
}


@dataclass
class Synset:
    """One sense: its words, as WordNet capitalises them, and its gloss."""

    name: str
    pos: int
    offset: int
    lemmas: list[str]
    definition: str
    examples: list[str]
    category: str
    is_satellite: bool


@dataclass
class WordNet:
    """Synsets are ordered by part of speech, then offset: their index is the sense id."""

    synsets: list[Synset]
    senses: dict[tuple[str, int], list[int]]
    """(lower-case lemma with spaces, part of speech) -> sense ids in WordNet's order."""
    sense_keys: dict[str, int]
    tag_counts: dict[tuple[str, int], int]
    """(lemma, sense id) -> how often WordNet's concordances use it."""
    relations: dict[str, np.ndarray]
    """Name -> sense ids (pair, 2), from a sense to its relative."""
    irregular: dict[tuple[str, int], list[str]]
    """(inflected form, part of speech) -> lemmas."""

    @cached_property
    def ids(self) -> dict[str, int]:
        return {synset.name: sense for sense, synset in enumerate(self.synsets)}


class EnglishReader(WordNetCorpusReader):
    """NLTK's reader, for a WordNet that is not installed as NLTK's own."""

    def map_wn(self, version: str = "wordnet") -> None:
        """NLTK would look for a global corpus here, only to map other languages."""


def open_wordnet(archive: Path) -> WordNetCorpusReader:
    archive = archive.resolve()
    nltk.data.path.append(str(archive.parent))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return EnglishReader(ZipFilePathPointer(str(archive), "wordnet/"), None)


def read_wordnet(archive: Path) -> WordNet:
    reader = open_wordnet(archive)
    raw = sorted(reader.all_synsets(), key=_address)
    ids = {_address(synset): sense for sense, synset in enumerate(raw)}
    senses = {
        (lemma.replace("_", " "), pos): [ids[pos, offset] for offset in by_pos[letter]]
        for lemma, by_pos in reader._lemma_pos_offset_map.items()
        for pos, letter in enumerate(PARTS_OF_SPEECH)
        if by_pos.get(letter)
    }
    sense_keys, tag_counts = {}, {}
    for line in reader.open("index.sense").read().splitlines():
        key, offset, _, count = line.split()
        lemma, position = key.split("%")
        sense_keys[key] = ids[KEY_TYPES[position[0]], int(offset)]
        tag_counts[lemma.replace("_", " "), sense_keys[key]] = int(count)
    irregular = {
        (form.replace("_", " "), pos): [lemma.replace("_", " ") for lemma in lemmas]
        for pos, letter in enumerate(PARTS_OF_SPEECH)
        for form, lemmas in reader._exception_map[letter].items()
    }
    synsets = [_describe(synset, sense, senses) for sense, synset in enumerate(raw)]
    return WordNet(synsets, senses, sense_keys, tag_counts, _relations(raw, ids), irregular)


def _address(synset: Any) -> tuple[int, int]:
    return PARTS_OF_SPEECH.index(synset.pos().replace("s", "a")), synset.offset()


def _describe(synset: Any, sense: int, senses: dict[tuple[str, int], list[int]]) -> Synset:
    pos, offset = _address(synset)
    lemmas = [name.replace("_", " ") for name in synset.lemma_names()]
    head = lemmas[0].lower()
    number = senses[head, pos].index(sense) + 1
    name = f"{head.replace(' ', '_')}.{PARTS_OF_SPEECH[pos]}.{number:02}"
    return Synset(
        name,
        pos,
        offset,
        lemmas,
        synset.definition(),
        synset.examples(),
        synset.lexname(),
        is_satellite=synset.pos() == "s",
    )


def _relations(raw: list[Any], ids: dict[tuple[int, int], int]) -> dict[str, np.ndarray]:
    pairs: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for sense, synset in enumerate(raw):
        for name, method in SYNSET_RELATIONS.items():
            others = sorted(ids[_address(other)] for other in getattr(synset, method)())
            pairs[name] += [(sense, other) for other in others]
        for name, method in LEMMA_RELATIONS.items():
            linked = [other for lemma in synset.lemmas() for other in getattr(lemma, method)()]
            pairs[name] += [(sense, ids[_address(other.synset())]) for other in linked]
    return {
        name: np.array(list(dict.fromkeys(found)), dtype=np.int32).reshape(-1, 2)
        for name, found in pairs.items()
    }
