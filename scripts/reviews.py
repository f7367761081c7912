"""The rated reviews of four domains: films, hotels, products and apps."""

import re
import tarfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from spacy_psss.reading import Review, read_reviews, reviews_from_pairs

from .downloads import Downloads

HOTEL_REVIEW = re.compile(r"^<Content>(.*)\n(?:<(?!Rating|Content).*\n)*<Rating>(-?\d+)", re.M)
PAGE_SCRIPT = re.compile(r"showReview\(\d+, 'full'\);")
NEGATIVE, POSITIVE = 1, 5
"""The stars given to a review that is only known to be one or the other."""

Pairs = Iterator[tuple[str, int]]


def read_domains(data: Downloads) -> dict[str, Iterable[Review]]:
    """Each is read anew on every pass, in its files' order: by hotel, or by rating.

    Films have 1 to 10 stars and the others 1 to 5. Only hotels have middling ratings.
    """
    return {
        "films": read_reviews([data["imdb"]]),
        "hotels": Tarball(data["hotels"], _hotel_reviews),
        "products": Tarball(data["amazon"], _polar_lines),
        "apps": Tarball(data["apps"], _polar_lines),
    }


@dataclass
class Tarball:
    """The reviews in an archive's files, cleaned as a user's are."""

    path: Path
    parse: Callable[[str, str], Pairs]
    """(a file's name, its text) -> texts with their stars"""

    def __iter__(self) -> Iterator[Review]:
        return iter(reviews_from_pairs(self._pairs()))

    def _pairs(self) -> Pairs:
        with tarfile.open(self.path) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    yield from self.parse(member.name, file.read().decode(errors="replace"))


def _hotel_reviews(name: str, text: str) -> Pairs:
    for review, stars in HOTEL_REVIEW.findall(text):
        if int(stars) > 0:
            yield PAGE_SCRIPT.sub("", review), int(stars)


def _polar_lines(name: str, text: str) -> Pairs:
    stars = POSITIVE if "positive" in name else NEGATIVE
    return ((line, stars) for line in text.split("\n") if line.strip())
