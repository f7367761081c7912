"""Ratings as people write them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from .cleaning import as_text


class Rating(NamedTuple):
    """A rating as a number."""

    value: float
    out_of: float | None = None  # the top of the scale, where the cell states it


_CLASS_WORDS = {
    1.0: "positive,pos,good,yes,y,true,like,liked,recommended,fresh,thumbs up,up,👍",
    0.5: "neutral,neu,mixed",
    0.0: "negative,neg,bad,no,n,false,dislike,disliked,not recommended,rotten,thumbs down,down,👎",
}
_CLASSES = {word: value for value, words in _CLASS_WORDS.items() for word in words.split(",")}
# Likert words: the steps from the middle of a scale of 1 to 5.
_STEPS = {
    2: "excellent outstanding",
    1: "satisfied agree likely happy pleased good positive",
    0: "neutral average fair ok okay undecided mixed",
    -1: "dissatisfied unsatisfied disagree unlikely unhappy displeased poor bad negative",
    -2: "terrible awful",
}
_DEGREES = {
    "slightly": 0.6, "somewhat": 0.8, "fairly": 0.8, "moderately": 0.9, "mostly": 0.9, "quite": 0.9,
    "": 1, "very": 1.8, "highly": 1.8, "strongly": 2, "extremely": 2, "completely": 2,
    "not": -1, "not so": -1, "not very": -1, "not at all": -2,
}  # fmt: skip
_LIKERT = {
    f"{degree} {word}".strip(): 3 + step * factor
    for step, words in _STEPS.items()
    for word in words.split()
    for degree, factor in _DEGREES.items()
    if abs(step) == 1 or not degree
}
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


def word_scale(cells: Iterable[str]) -> dict[str, Rating]:
    """A column's Likert words. Among them, "good" and "neutral" are no mere classes."""
    values = {cell: value for cell in cells if (value := _likert(cell))}
    levels = sorted(set(values.values()))
    # Five levels are a whole scale, whichever words it uses.
    points = {v: float(i if len(levels) == 5 else round(v)) for i, v in enumerate(levels, 1)}
    is_likert = any(cell.strip().lower() not in _CLASSES for cell in values)
    return {cell: Rating(points[value], 5) for cell, value in values.items() if is_likert}


def _likert(text: str) -> float | None:
    text = " ".join(text[:_LONGEST].lower().split())
    return 3 if re.fullmatch(r"neither \w+ n?or \w+", text) else _LIKERT.get(text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> Rating | None:
    text = unicodedata.normalize("NFKC", re.sub(" ?½", ".5", text)).lower().replace("−", "-")
    text = re.sub("[\u200b\ufe0f\ufeff]", "", text).strip().lstrip("'")
    text = " ".join(_NUMBER_WORDS.get(word, word) for word in text.split())
    if text in _CLASSES:
        return Rating(_CLASSES[text], 1)
    if value := _likert(text):
        return Rating(float(round(value)), 5)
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
