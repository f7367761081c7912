"""Short whole reviews with their ratings, which teach how much each sentence counts."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...downloads import Downloads
from ...reviews import read_domains
from .examples import Example

MIDDLE_RATINGS = {"films": 5.5, "hotels": 3, "products": 3, "apps": 3}
OF_EACH_SIDE = {"films": 1500, "hotels": 3500, "products": 12_000, "apps": 2500}
MOST_WORDS = 190
DEVELOPMENT_EVERY = 40
"""One review in this many is kept back, to choose settings on."""


def rated_texts(data: Downloads) -> dict[str, list[tuple[str, bool | None]]]:
    """By domain: each review for training, and whether it was liked. A middling one has None."""
    return {
        name: [
            (review.text, _is_liked(review.rating, MIDDLE_RATINGS[name]))
            for number, review in enumerate(reviews)
            if number % DEVELOPMENT_EVERY
        ]
        for name, reviews in read_domains(data).items()
    }


def rated_examples(data: Downloads, random: Random) -> Iterator[Example]:
    for name, reviews in rated_texts(data).items():
        for side in (False, True):
            own = [text for text, x in reviews if x == side and text.count(" ") < MOST_WORDS]
            for text in random.sample(own, min(OF_EACH_SIDE[name], len(own))):
                yield replace(Example.of(text, name), is_liked=side)


def _is_liked(rating: float | None, middle: float) -> bool | None:
    return None if rating is None or rating == middle else rating > middle
