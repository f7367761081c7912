"""Words that no list has, read from their parts: "unwatchable", "plotless", "cheesily"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .inventory import ADJECTIVE, NOUN, VERB

SHORTEST_STEM = 3
WORD_LENGTHS = range(5, 40)


class Derivation(NamedTuple):
    stem: str
    pos: int | None
    is_opposite: bool


# pattern, the stem's possible endings, its part of speech, whether the meaning turns round
RULES = [
    (re.compile(pattern), endings, pos, is_opposite)
    for pattern, endings, pos, is_opposite in [
        (r"(?:un|non|anti)-?(.+)", ("",), None, True),
        (r"(?:super|ultra|over|mega|uber|hyper|semi|re)-?(.{4,})", ("",), None, False),
        (r"(.+)less", ("",), NOUN, True),
        (r"(.+)i(?:ly|ness|er|est)", ("y",), None, False),
        (r"(.+)ly", ("", "le", "l"), ADJECTIVE, False),
        (r"(.+[ai]b)ly", ("le",), None, False),
        (r"(.+ic)ally", ("",), None, False),
        (r"(.+)ness(?:es)?", ("",), None, False),
        (r"(.+[ai]b)ility", ("le",), None, False),
        (r"(.+)(?:ingly|edly|able|ing|ed|ers?)", ("", "e"), VERB, False),
        (r"(.+)(?:ful|ish|like|esque|y)", ("", "e"), None, False),
        (r"(.+[^s])s", ("",), None, False),
    ]
]
ANY_RULE = re.compile("|".join(pattern.pattern for pattern, *_ in RULES))


def derivations(word: str) -> Iterator[Derivation]:
    """What the word may be made from, likeliest first."""
    if len(word) in WORD_LENGTHS and ANY_RULE.fullmatch(word):
        for pattern, endings, pos, is_opposite in RULES:
            if (match := pattern.fullmatch(word)) and len(match[1]) >= SHORTEST_STEM:
                yield from (Derivation(match[1] + end, pos, is_opposite) for end in endings)
