"""What an opinion is about, in a form that can be counted: "The Batteries" is "battery"."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..wordnet.inventory import NO_FORM, NOUN, load_inventory
from . import grammar
from .spelling import normalize

POINTERS = (
    grammar.DETERMINERS | grammar.PRONOUNS | grammar.PUNCTUATION | grammar.PREPOSITIONS
    | grammar.words("all both ones mine there here 's nothing none other others and or")
)  # fmt: skip
"""A target made of these alone names nothing."""
VAGUE = grammar.words("thing stuff item part bit way kind sort lot overall piece purchase buy")
VERBS = grammar.words("run runs ran works worked came comes goes went seems")
"""The model can take the verb of "runs small" for a target, but it names nothing."""
NAMELESS = POINTERS | VERBS
IRREGULAR = {
    "children": "child", "feet": "foot", "teeth": "tooth", "mice": "mouse", "geese": "goose",
    "people": "people",
}  # fmt: skip
PLURAL_ONLY = grammar.words(
    "jeans pants shorts leggings tights trousers pajamas pyjamas scissors fries graphics news "
    "lyrics clothes surroundings series species electronics acoustics goods sunglasses"
)
ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man"))
SHARED_SENSE = 0.05
"""A word is a plural if its singular's senses have at least this share of its own."""


def names_something(words: Sequence[str]) -> bool:
    return any(normalize(word) not in NAMELESS and re.search(r"\w", word) for word in words)


@lru_cache(maxsize=50_000)
def topic_of(text: str) -> str | None:
    """The lower-case dictionary form of a target, or None if it is too vague to count."""
    words = re.sub(r" ?([-/]) ?", r"\1", normalize(text)).replace(" '", "'").split()
    while words and (words[0] in POINTERS or words[0].isdigit() and len(words) > 1):
        del words[0]
    while words and words[-1] in POINTERS:
        del words[-1]
    if not words or not any(map(str.isalpha, "".join(words))):
        return None
    head = words.index("of") - 1 if "of" in words else -1
    words[head] = singular(words[head].removesuffix("'s").rstrip(".,'"))
    return None if len(words) == 1 and words[0] in VAGUE else " ".join(words)


def singular(word: str) -> str:
    if word in PLURAL_ONLY or word.endswith("ss") or len(word) < 3:
        return word
    if word in IRREGULAR:
        return IRREGULAR[word]
    own = _noun_senses(word)
    if not own:
        return word if word.endswith(("us", "is")) else word.removesuffix("s")
    stems = [word.removesuffix(end) + base for end, base in ENDINGS if word.endswith(end)]
    shares = {stem: sum(own.get(sense, 0) for sense in _noun_senses(stem)) for stem in stems}
    best = max(shares, key=shares.__getitem__, default=word)
    return best if shares.get(best, 0) >= SHARED_SENSE else word


def _noun_senses(word: str) -> dict[int, float]:
    form = load_inventory().form(word)
    if form == NO_FORM:
        return {}
    return dict(zip(*(x.tolist() for x in load_inventory().senses(form, NOUN)), strict=True))
