"""Kinds of sense that the build treats apart, from WordNet's hierarchy and labels/kinds.tsv."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_psss.english.groups import GROUP_WORDS
from spacy_psss.wordnet.inventory import ADJECTIVE, NOUN

from .labelled import read_list
from .wordnet import WordNet

CONCRETE_CATEGORIES = frozenset({
    "noun.animal", "noun.artifact", "noun.body", "noun.food", "noun.location", "noun.object",
    "noun.phenomenon", "noun.plant", "noun.possession", "noun.process", "noun.quantity",
    "noun.relation", "noun.shape", "noun.substance", "noun.time", "verb.contact", "verb.creation",
    "verb.motion", "verb.weather", "adj.pert",
})  # fmt: skip


class Kinds(NamedTuple):
    """Masks by sense id."""

    names: np.ndarray
    measures: np.ndarray
    """Numbers, units and times."""
    groups: np.ndarray
    """Groups of people. No slur is among them."""
    vulgar: np.ndarray
    morbid: np.ndarray
    insults: np.ndarray
    technical: np.ndarray
    concrete: np.ndarray
    """Things, materials, parts of the body, sizes and physical actions."""


def find_kinds(wordnet: WordNet) -> Kinds:
    synsets = wordnet.synsets
    names = np.array([_is_name(synset.lemmas) for synset in synsets])
    slurs = _pointing_to(_listed("slur usage", wordnet), "usage", wordnet)
    vulgar = _below("vulgar", wordnet) | slurs
    vulgar |= _pointing_to(_listed("vulgar usage", wordnet), "usage", wordnet)
    measures = _below("measure", wordnet)
    measures |= _pointing_to(_listed("number", wordnet), "similar", wordnet)
    is_adjective = np.array([synset.pos == ADJECTIVE for synset in synsets])
    groups = names & (is_adjective | _below("people", wordnet))
    for word in GROUP_WORDS:
        senses = wordnet.senses.get((word, NOUN), [])
        groups[[sense for sense in senses if synsets[sense].category == "noun.person"]] = True
    groups |= _listed("group", wordnet) | _listed("near group", wordnet)
    fields = _below("field", wordnet) & ~_below("human field", wordnet)
    return Kinds(
        names,
        measures & ~_below("no measure", wordnet),
        groups & ~vulgar,
        vulgar,
        _below("morbid", wordnet),
        _below("insult", wordnet),
        _pointing_to(fields, "topic", wordnet),
        np.array([synset.category in CONCRETE_CATEGORIES for synset in synsets]),
    )


def _is_name(lemmas: list[str]) -> bool:
    return lemmas[0][0].isupper() and not any(map(str.islower, lemmas))


def _listed(kind: str, wordnet: WordNet) -> np.ndarray:
    return _mask((wordnet.ids[name] for name in read_list("kinds.tsv", kind)), wordnet)


def _below(kind: str, wordnet: WordNet) -> np.ndarray:
    """The listed senses, and all that are kinds of them."""
    found = _listed(kind, wordnet)
    while (wider := found | _pointing_to(found, "hypernym", wordnet)).sum() > found.sum():
        found = wider
    return found


def _pointing_to(targets: np.ndarray, relation: str, wordnet: WordNet) -> np.ndarray:
    senses, relatives = wordnet.relations[relation].T
    return _mask(senses[targets[relatives]], wordnet)


def _mask(senses: Iterable[int], wordnet: WordNet) -> np.ndarray:
    mask = np.zeros(len(wordnet.synsets), dtype=bool)
    mask[list(senses)] = True
    return mask
