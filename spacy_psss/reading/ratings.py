"""Ratings as people write them."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from .cleaning import as_text


class Rating(NamedTuple):
    value: float
    out_of: float | None = None  # the top of the scale, where the cell states it


_CLASS_WORDS = {
    1.0: "positive,pos,good,yes,y,true,like,liked,recommended,fresh,thumbs up,up,👍",
    0.5: "neutral,neu,mixed",
    0.0: "negative,neg,bad,no,n,false,dislike,disliked,not recommended,rotten,thumbs down,down,👎",
}
_CLASSES = {word: value for value, words in _CLASS_WORDS.items() for word in words.split(",")}
_COUNTING = "zero one two three four five six seven eight nine ten"
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_COUNTING.split())}
# A comma before three digits may group thousands, so it is not taken as a decimal comma.
_NUMBER = r"[-+]?(?:\d{1,9}(?:\.\d*|,\d{1,2})?|\.\d+)(?:e[-+]?\d{1,2})?"
_UNIT = r"(?:[ -]?(?:stars?|points?|[★⭐*]))?"
_RATING = re.compile(
    rf"(?:rated |rating: ?)?(?P<value>{_NUMBER}){_UNIT}"
    rf"(?: ?(?:/|out of|of) ?(?P<out_of>{_NUMBER}){_UNIT}| ?(?P<percent>%))?"
    r"(?:(?: [-–] | ?[=:] ?)[a-z][a-z ]*| \([a-z ]+\))?"  # a survey's "5 - Excellent"
)
_STARS = re.compile(r"(?P<full>[★⭐*]*)(?P<half>\.5)?☆*")
_LONGEST = 60


def parse_rating(cell: object) -> Rating | None:
    """The rating in a cell of any type, or None if it holds none."""
    text = as_text(cell)
    return _parse(text) if len(text) <= _LONGEST else None


@lru_cache(maxsize=4096)
def _parse(text: str) -> Rating | None:
    text = unicodedata.normalize("NFKC", re.sub(" ?½", ".5", text)).lower().replace("−", "-")
    text = re.sub("[\u200b\ufe0f\ufeff]", "", text).strip().lstrip("'")
    text = " ".join(_NUMBER_WORDS.get(word, word) for word in text.split())
    if text in _CLASSES:
        return Rating(_CLASSES[text])
    if match := _RATING.fullmatch(text):
        value = _number(match["value"])
        out_of = 100.0 if match["percent"] else match["out_of"] and _number(match["out_of"])
        if out_of is None:
            return Rating(value)
        return Rating(value, float(out_of)) if 0 <= value <= float(out_of) else None
    if text and (match := _STARS.fullmatch(text)):
        return Rating(len(match["full"]) + 0.5 * bool(match["half"]))
    return None


def _number(text: str) -> float:
    # Rounding makes a float32's 4.099999904 the same rating as a typed 4.1.
    return round(float(text.replace(",", ".")), 4)
