"""Regular English inflection. WordNet lists the irregular forms itself."""

import re

from ..wordnet.inventory import ADJECTIVE, NOUN, VERB

LONGEST_GRADED_ADJECTIVE = 8


def inflect(word: str, pos: int) -> list[str]:
    if not word.isalpha() or len(word) < 2:
        return []
    if pos == NOUN:
        return [_add_s(word), *([word[:-3] + "men"] if word.endswith("man") else [])]
    if pos == VERB:
        keeps_e = re.search("[eoy]e$|^be$", word)
        participle = (word if keeps_e else word.removesuffix("e")) + "ing"
        third_person = [_add_s(word), *([word + "es"] if word.endswith("o") else [])]
        return [*third_person, participle, *([] if word == "be" else [_stem(word) + "ed"])]
    if pos == ADJECTIVE and len(word) <= LONGEST_GRADED_ADJECTIVE:
        return [_stem(word) + "er", _stem(word) + "est"]
    return []


def _add_s(word: str) -> str:
    if re.search("(s|x|z|ch|sh|[^aeiou]y)$", word):
        return _stem(word) + "es"
    return word + "s"


def _stem(word: str) -> str:
    return re.sub("(?<=[^aeiou])y$", "i", word.removesuffix("e"))
