"""What is known of each token, as one row of a structured array."""

from functools import cache

import numpy as np

from ..lexicon.emotions import SCALE


@cache
def record_type(emotion_count: int) -> np.dtype:
    """Orientation, gain and emotions are in thousandths."""
    return np.dtype([
        ("start", "<u4"),
        ("word", "<u4"),  # the low bits of the text's hash
        ("sense", "<i4"),
        ("orientation", "<i2"),  # in context
        ("gain", "<i2"),  # what the context multiplies the emotions by; below 0 turns them round
        ("emphasis", "u1"),  # the token's weight in a span, in hundredths
        ("negator", "i1"),  # its distance from the token, or 0
        ("adverb", "i1"),  # likewise, for a degree adverb
        ("word_class", "i1"),  # the constants of `inventory`
        ("is_scored", "?"),
        ("emotions", "<i2", (emotion_count,)),  # the sense's own
    ], align=True)  # fmt: skip


def mean_orientation(records: np.ndarray) -> float:
    """Each token is weighted by its strength, so neutral words dilute nothing."""
    values = records["orientation"].astype(float)
    emphases, strengths = records["emphasis"].astype(float), abs(values)
    total = strengths.dot(emphases).item()
    return values.dot(strengths * emphases).item() / (total or 1) / SCALE
