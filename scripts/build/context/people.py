"""Copies of examples about other people, with the same labels: who is meant changes no feeling."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from spacy_psss.english.grammar import DETERMINERS, words
from spacy_psss.english.groups import GROUP_ADJECTIVES, GROUP_NOUNS

from .examples import Example

ADJECTIVES = sorted(x for kind in GROUP_ADJECTIVES.values() for x in kind if x.isalpha())
PERSONS = sorted(words("man woman boy girl lady guy mother father sister son person neighbor"))
NOUNS = GROUP_NOUNS | words("person people friend neighbour neighbor couple family customer driver")
NAMES = sorted(words("Priya Kofi Olga Mark Rose Bill Grace Yuki Ahmed Lily Pat Dawn Victor Sandy"))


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
