"""Copies of examples with the same labels: what is meant changes no feeling."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from spacy_psss.lexicon.lexicon import load
from spacy_psss.wordnet.glossary import load_glossary

from .examples import Example

GOODS = ("artifact.n.01", "food.n.01", "food.n.02")
COMMON_WORDS = 12_000


def about_other_things(examples: Iterable[Example], random: Random) -> Iterator[Example]:
    """A target of one word becomes another thing, so that any noun can be one."""
    choices = _things()
    things = set(choices)
    for example in examples:
        places = [start for start, end, *_ in example.triplets or () if end == start + 1]
        if places and example.words[i := random.choice(places)] in things:
            own = [*example.words[:i], random.choice(choices), *example.words[i + 1 :]]
            yield replace(example, words=own)


def _things() -> list[str]:
    """Common words that are mostly goods or food, and carry no feeling."""
    glossary, lexicon = load_glossary(), load()
    kinds, parents = glossary.relation("hypernym").T
    is_good = np.zeros(len(glossary.names), dtype=bool)
    is_good[[glossary.ids[name] for name in GOODS]] = True
    while len(new := kinds[is_good[parents] & ~is_good[kinds]]):
        is_good[new] = True
    return [
        word
        for word in glossary.headwords[:COMMON_WORDS]
        if any(is_good[glossary.ids[sense]] for sense in lexicon.senses(word)[:1])
        and abs(lexicon.orientation(word) or 0) < 0.15
    ]
