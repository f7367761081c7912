"""From a token as typed to the form that the inventory lists."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

from ..wordnet.inventory import NO_FORM, Inventory
from . import grammar

LONGEST_WORD = 64
MOST_STRETCHES = 3
PLAIN_MARKS = str.maketrans(
    {**dict.fromkeys("’‘ʼ`´", "'"), **dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‐‑", "-")}
    | dict.fromkeys("—–", "--")
    # Skin tones, style selectors and zero-width marks change no meaning.
    | dict.fromkeys(
        "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff\ufe0f\u200b\u00ad\ufeff", ""
    )
)
ACCENTS = re.compile("[\u0300-\u036f]")
STRETCH = re.compile(r"([a-z])\1{2,}|([a-z])\2$")
STRETCHED = re.compile(r"([a-z])\1\1|(?:aa|ee|oo|yy)$")
SENTENCE_END = re.compile(r"[.!?]+")
JOINERS = re.compile(r"[-_\s]+|(?='s\b)")
WORD_BREAKS = re.compile(r"[-\s]+|(?<=\w)(?=n't\b|'(?:s|m|d|ll|re|ve)\b)|(?<=\bcan)(?=not\b)")
BRITISH_TO_AMERICAN = {
    "our": "or", "ise": "ize", "isi": "izi", "isa": "iza", "yse": "yze", "tre": "ter", "bre": "ber",
    "lle": "le", "lli": "li", "ence": "ense", "ae": "e", "oe": "e",
}  # fmt: skip
SHORTEST_RESPELT = 6
BRITISH = re.compile("|".join(BRITISH_TO_AMERICAN))
SHORTEST_MISSPELT, LONGEST_MISSPELT = 7, 20
DOUBLED = re.compile(r"([a-z])\1")
DOUBLABLE = re.compile(r"(?<=[aeiou])[cflmnprst](?=[aeiouy])")
CONFUSIONS = [("ant", "ent"), ("ent", "ant"), ("ie", "ei"), ("ei", "ie"), ("able", "ible")]


def normalize(text: str) -> str:
    """Lower case, with plain quotes and no accents."""
    if not text.isascii():
        text = ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(PLAIN_MARKS)))
    return text.lower().replace("`", "'")


def split_words(phrase: str) -> tuple[str, ...]:
    """The words of a normalized phrase, as spaCy splits them: "can't stand" has three."""
    return tuple(filter(None, WORD_BREAKS.split(phrase)))


def respellings(word: str) -> Iterator[str]:
    """The normalized word, then what it may stand for: "goood", "top-notch", "colourless"."""
    yield word
    if len(word) > LONGEST_WORD:
        return
    if not word.isalpha():
        yield JOINERS.sub(" ", word).strip()
        yield JOINERS.sub("", word).strip(".'*")
    # A doubled last letter alone is more often a name ("Matt") than a stretch.
    if STRETCHED.search(word):
        stretches = list(STRETCH.finditer(word))[:MOST_STRETCHES]
        for lengths in product((2, 1), repeat=len(stretches)):
            shortened = word
            for match, length in reversed(list(zip(stretches, lengths, strict=True))):
                shortened = shortened[: match.start() + length] + shortened[match.end() :]
            yield shortened
    if len(word) >= SHORTEST_RESPELT and BRITISH.search(word):
        for british, american in BRITISH_TO_AMERICAN.items():
            if british in word:
                yield word.replace(british, american)
    if word.endswith(("in", "in'")) and len(word) > 4:
        yield word.removesuffix("'") + "g"


def find_spelling(inventory: Inventory, word: str) -> tuple[int, str]:
    """The form of the first respelling that has one, and that spelling."""
    for spelling in respellings(word):
        form = inventory.form(spelling)
        if form != NO_FORM and inventory.is_entry[form]:
            return form, spelling
    return NO_FORM, word


def find_form(inventory: Inventory, word: str) -> int:
    return find_spelling(inventory, word)[0]


def token_form(inventory: Inventory, word: str) -> int:
    """The form that a token gets, which may also be a mere piece of a phrase."""
    form = inventory.form(word)
    return form if form != NO_FORM else find_form(inventory, word)


def stand_in(word: str) -> str:
    """What a normalized token that the inventory lacks counts as."""
    if word.isalpha():
        return grammar.UNKNOWN
    if not word.strip():
        breaks = word.count("\n")
        return "." if breaks > 1 else grammar.LINE_BREAK if breaks else grammar.SPACE
    if SENTENCE_END.fullmatch(word):
        return "?" if "?" in word else "."
    if word.strip("-") == "":
        return "--"
    if not word[0].isalnum():
        return grammar.SYMBOL
    return grammar.NUMBER if word[0].isdigit() and word[-1].isdigit() else grammar.UNKNOWN


def misspellings(word: str) -> Iterator[str]:
    """What a long word may have been meant as: "beautifull", "dissapointing", "excellant"."""
    if not SHORTEST_MISSPELT <= len(word) <= LONGEST_MISSPELT:
        return
    undoubled = [word[: m.start()] + word[m.start() + 1 :] for m in DOUBLED.finditer(word)]
    yield from undoubled
    for base in (word, *undoubled[:2]):
        yield from (base[: m.end()] + base[m.start() :] for m in DOUBLABLE.finditer(base))
    yield from (word.replace(wrong, right) for wrong, right in CONFUSIONS if wrong in word)
