"""Reviews from users' files: one set of readers for training, annotating and reporting."""

from .reviews import Review, Reviews
from .sources import read_reviews, reviews_from_lines, reviews_from_pairs, reviews_from_text

__all__ = [
    "Review",
    "Reviews",
    "read_reviews",
    "reviews_from_lines",
    "reviews_from_pairs",
    "reviews_from_text",
]
