"""What a column's name says about its content."""

import re

_TEXT = {"text", "review", "body", "content", "comment", "feedback", "message", "sentence", "tweet"}
_RATING = {"rating", "star", "score", "overall"}
_CLASS = {"label", "sentiment", "polarity", "grade", "rate", "satisfaction", "satisfied", "nps"}
_FLAG = {"recommend", "recommended", "liked", "positive", "voted", "target", "class", "y", "column"}
_FILLER = {"review", "user", "customer", "full", "your", "my", "out", "of"}
_ANSWER = {"response", "answer", "comment", "text"}
_FIRM = {"developer", "owner", "seller", "merchant", "management", "business", "company", "host"}
_ASIDE = {
    *("response", "answer", "title", "summary", "headline", "description", "name", "author", "id"),
    *("url", "link", "date", "time", "type", "language", "address", "location", "product", "tag"),
}
_OTHER_NUMBER = {
    *("id", "index", "unnamed", "row", "count", "number", "num", "no", "total", "vote", "helpful"),
    *("helpfulness", "like", "average", "avg", "mean", "date", "year", "month", "day", "age"),
    *("price", "quantity", "qty", "size", "verified", "confidence", "probability", "version"),
}
_PRAISE = {"pos", "positive", "pro", "like", "liked", "best", "good", "advantage"}
_BLAME = {"neg", "negative", "con", "dislike", "disliked", "worst", "bad", "disadvantage"}
_DENIAL = {"not", "didn", "don", "least"}


def name_words(name: str) -> set[str]:
    """The singular, lower-case words of "reviewText", "Star Ratings" or "reviews.rating"."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name[:200])
    return {re.sub("(?<=...)(?<!s)s$", "", word.lower()) for word in words}


def same_name(first: str, second: str) -> bool:
    return first.casefold().split() == second.casefold().split()


def is_heading(cell: str) -> bool:
    """Whether a cell can hardly be anything but the heading of texts or ratings."""
    words = name_words(cell)
    known = _TEXT | _RATING | _CLASS - {"satisfied"}
    return bool(words & known) and words <= known | _FILLER and not cell.lstrip()[0].isdigit()


def could_be_heading(cell: str) -> bool:
    words = name_words(cell)
    is_question = cell.rstrip().endswith("?") and bool(words & {"you", "your", "any"})
    return is_question or bool(words) and words <= _TEXT | _RATING | _FILLER | _ASIDE


def names_text(name: str) -> bool:
    """True for "Review text" and "content.label"; not for "Review title"."""
    words = name_words(name)
    return bool(words & _TEXT) and not (words & _ASIDE or _is_reply(words))


def text_weight(name: str, *, beside_named_text: bool) -> float:
    """How much a column's words count when the wordiest is sought."""
    words = set() if "?" in name else name_words(name)
    return 0.001 if _is_reply(words) else 0.1 if beside_named_text and words & _ASIDE else 1


def side(name: str) -> int:
    """1 for a column of what people liked, -1 for what they disliked, and otherwise 0."""
    words = name_words(name)
    if words & _BLAME or (words & _PRAISE and words & _DENIAL):
        return -1
    return int(bool(words & _PRAISE))


def rating_rank(name: str) -> int:
    """4 for "Star rating", 3 "Service rating", 2 "label", 1 "liked", 0 unknown and -1 "id"."""
    words = name_words(name)
    if words in ({"total", "score"}, {"number", "of", "star"}):
        return 3
    if words & _OTHER_NUMBER and "?" not in name:
        return -1
    if words & _RATING:
        return 4 if words <= _RATING | _FILLER else 3
    return 2 if words & _CLASS else int(bool(words & _FLAG))


def _is_reply(words: set[str]) -> bool:
    return "reply" in words or bool(words & _FIRM and words & _ANSWER)
