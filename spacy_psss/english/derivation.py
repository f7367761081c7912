"""Words that no list has, read from their parts: "unwatchable", "plotless", "cheesily"."""

from collections.abc import Iterator
from typing import NamedTuple

from ..wordnet.inventory import ADJECTIVE, NOUN, VERB
from .spelling import LONGEST_WORD

SHORTEST_STEM = 3


class Derivation(NamedTuple):
    """One way that a word may have been made from a stem."""

    stem: str
    pos: int | None
    is_opposite: bool


PREFIXES = {
    **dict.fromkeys(("un", "non", "anti"), True),
    **dict.fromkeys(("super", "ultra", "over", "mega", "uber", "hyper", "semi", "re"), False),
}
"""Prefix -> whether it turns the meaning round."""
SUFFIXES: dict[str, tuple[tuple[str, ...], int | None]] = {
    "less": (("",), NOUN),
    **dict.fromkeys(("ily", "iness", "ier", "iest"), (("y",), None)),
    **dict.fromkeys(("bly", "bility"), (("ble",), None)),
    "ically": (("ic",), None),
    "ly": (("", "le", "l"), ADJECTIVE),
    "ness": (("",), None),
    **dict.fromkeys(("ingly", "edly", "able", "ing", "ed", "er", "ers"), (("", "e"), VERB)),
    **dict.fromkeys(("ful", "ish", "like", "esque", "y"), (("", "e"), None)),
    "s": (("",), None),
}
"""Suffix -> the endings that the stem may have, and its part of speech."""
ANY_PREFIX, ANY_SUFFIX = tuple(PREFIXES), tuple(SUFFIXES)


def derivations(word: str) -> Iterator[Derivation]:
    """What the word may be made from, likeliest first."""
    if len(word) > LONGEST_WORD:
        return
    for prefix in filter(word.startswith, PREFIXES) if word.startswith(ANY_PREFIX) else ():
        if len(stem := word[len(prefix) :].lstrip("-")) > SHORTEST_STEM - PREFIXES[prefix]:
            yield Derivation(stem, None, PREFIXES[prefix])
    for suffix in filter(word.endswith, SUFFIXES) if word.endswith(ANY_SUFFIX) else ():
        endings, pos = SUFFIXES[suffix]
        if len(stem := word[: -len(suffix)]) >= SHORTEST_STEM and len(word) > SHORTEST_STEM + 1:
            for ending in endings:
                yield Derivation(stem + ending, pos, suffix == "less")
