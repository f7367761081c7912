"""Copies of examples with the same labels: who or what is meant changes no feeling."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from spacy_psss.english.grammar import DETERMINERS, words
from spacy_psss.english.groups import GROUP_ADJECTIVES, GROUP_NOUNS
from spacy_psss.lexicon.lexicon import load
from spacy_psss.wordnet.glossary import load_glossary

from .examples import Example

ADJECTIVES = sorted(x for kind in GROUP_ADJECTIVES.values() for x in kind if x.isalpha())
PERSONS = sorted(words("man woman boy girl lady guy mother father sister son person neighbor"))
NOUNS = GROUP_NOUNS | words("person people friend neighbour neighbor couple family customer driver")
NAMES = sorted(words("Priya Kofi Olga Mark Rose Bill Grace Yuki Ahmed Lily Pat Dawn Victor Sandy"))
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


def about_others(examples: Iterable[Example], random: Random) -> Iterator[Example]:
    for example in examples:
        lower = [word.lower() for word in example.words]
        for i, word in enumerate(lower):
            if word in NOUNS and i and lower[i - 1] in DETERMINERS:
                for adjective in random.sample(ADJECTIVES, 2):
                    written = adjective.title() if random.random() < 0.2 else adjective
                    yield _with(example, i, [written, example.words[i]])
                break
            if word in ("he", "she", "him") and len(lower) < 14:
                owner = random.choice(["my", "this", "the"])
                person = [owner if i else owner.title(), random.choice(PERSONS)]
                yield _with(example, i, random.choice([person, [random.choice(NAMES)]]))
                break


def _with(example: Example, i: int, new: list[str]) -> Example:
    """Opinions are dropped, since their places have moved."""
    return replace(
        example,
        words=[*example.words[:i], *new, *example.words[i + 1 :]],
        spaces=[*example.spaces[:i], *[True] * (len(new) - 1), *example.spaces[i:]],
        triplets=None,
    )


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
