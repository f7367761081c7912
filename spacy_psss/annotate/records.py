"""What is known of each token, as rows of structured arrays. Docs store their bytes."""

from functools import cache

import numpy as np

from ..lexicon.emotions import EMOTIONS
from .opinions import OPINION_SCORES

LOST = -128
"""The distance to a negator or adverb that the Doc no longer has."""
SCORE_UNIT = 8
"""Opinion scores are whole eighths."""
EMOTION_UNIT = 250


@cache
def record_type(emotion_count: int) -> np.dtype:
    """A token as the lexicon and the rules read it. Orientations, gain and emotions are in
    thousandths."""
    return np.dtype([
        ("start", "<u4"),
        ("word", "<u4"),  # the low bits of the text's hash
        ("sense", "<i4"),
        ("orientation", "<i2"),  # with negation and degree
        ("gain", "<i2"),  # what those multiply the emotions by; below 0 turns them round
        ("own_orientation", "<i2"),
        ("emotions", "<i2", (emotion_count,)),  # the sense's own
        ("lean", "<i2"),  # what a trained lexicon's words and pairs add to a span
        ("emphasis", "u1"),  # the token's weight in a span, in hundredths
        ("negator", "i1"),  # its distance from the token, or 0
        ("adverb", "i1"),  # likewise, for a degree adverb
        ("word_class", "i1"),  # the constants of `inventory`
        ("is_scored", "?"),
        ("is_complaint", "?"),  # "too long", "could be better"
        ("is_inside", "?"),  # it continues a phrase
        ("is_stop", "?"),  # a full stop or the like, after which a sentence may begin
    ], align=True)  # fmt: skip


READING_TYPE = np.dtype([
    ("weight", "<f4"),  # how much the token counts in a span
    ("orientation", "<i2"),  # in thousandths
    ("emotions", "u1", (len(EMOTIONS),)),  # in EMOTION_UNITs
    ("opinion_scores", "i1", (OPINION_SCORES,)),
    ("extra_strength", "<i2"),  # its strength less the size of its orientation, in thousandths
], align=True)  # fmt: skip
"""A token as the context model reads it."""


def sentence_starts(is_stop: np.ndarray) -> np.ndarray:
    """By token: whether a sentence begins there. A run of stops stays with the sentence before."""
    starts = np.empty(len(is_stop), dtype=bool)
    starts[:1] = True
    np.greater(is_stop[:-1], is_stop[1:], out=starts[1:])
    return starts
