"""What a column's name says about its content."""

import re

_TEXT = {"text", "review", "body", "content", "comment", "feedback", "message", "sentence", "tweet"}
_RATING = {"rating", "star", "score", "overall"}
_CLASS = {"label", "sentiment", "polarity", "grade", "rate"}
_FILLER = {"review", "user", "customer", "full", "your", "my", "out", "of"}
_OTHER_NUMBER = {
    *("id", "index", "unnamed", "row", "count", "number", "num", "no", "total", "vote", "helpful"),
    *("helpfulness", "like", "average", "avg", "mean", "date", "year", "month", "day", "age"),
    *("price", "quantity", "qty", "size", "verified"),
}


def name_words(name: str) -> set[str]:
    """The singular, lower-case words of "reviewText", "Star Ratings" or "reviews.rating"."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name[:200])
    return {word.lower().removesuffix("s") for word in words}


def is_text_name(name: str) -> bool:
    words = name_words(name)
    return bool(words & _TEXT) and words <= _TEXT | _FILLER


def is_other_number(name: str) -> bool:
    """Whether the name is that of a number which is no rating, as with "rating_count"."""
    words = name_words(name)
    return bool(words & _OTHER_NUMBER) and words not in (
        {"total", "score"},
        {"number", "of", "star"},
    )


def rating_rank(name: str) -> int:
    """3 for "Star rating", 2 for "Service rating", 1 for "label", 0 for any other name."""
    words = name_words(name)
    if is_other_number(name):
        return 0
    if words & _RATING:
        return 3 if words <= _RATING | _FILLER else 2
    return int(bool(words & _CLASS))


def is_known_name(name: str) -> bool:
    """Whether a cell can hardly be anything but the heading of texts or ratings."""
    if re.match(r"\s*\d", name):  # "5 stars"
        return False
    return is_text_name(name) or rating_rank(name) == 3 or name.strip().lower() in _CLASS
