"""Names and descriptions for hidden emotions."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ...lexicon.lexicon import Lexicon
from .hidden import Hidden
from .text import NO_WORD, TaggedCorpus

TOP_WORDS = 6
NAME_CHOICES = 30
MIDDLE = 0.08
"""An emotion this near to the corpus's mean rating, as a share of the scale, is neither side's."""


def sort_by_stars(hidden: Hidden, ratings: np.ndarray) -> Hidden:
    """Put the emotions in the order of their mean ratings. ratings: (ratings,), rising."""
    order = np.argsort(hidden.profiles @ ratings, kind="stable")
    return Hidden(
        hidden.vectors[:, order], hidden.shares[order], hidden.profiles[order], hidden.history
    )


def name_emotions(lexicon: Lexicon, hidden: Hidden, text: TaggedCorpus) -> Lexicon:
    """Name each by its end of the scale and one of its top words: "low_awful"."""
    ratings = np.array(lexicon.ratings)
    means = hidden.profiles @ ratings
    leans = (means - hidden.shares @ means) / np.ptp(ratings)
    described: dict[str, dict[str, Any]] = {}
    for number, old_name in enumerate(lexicon.emotion_names):
        side = "mid" if abs(leans[number]) < MIDDLE else "high" if leans[number] > 0 else "low"
        words = [word for word, _ in lexicon.top_words(old_name, NAME_CHOICES)]
        choices = sorted(
            filter(str.isalpha, words), key=partial(_unfitness, lexicon, text, leans[number])
        )
        names = (f"{side}_{word}" for word in [*choices, number + 1])
        described[next(name for name in names if name not in described)] = {
            "top_words": words[:TOP_WORDS],
            "share": round(float(hidden.shares[number]), 4),
            "profile": hidden.profiles[number].round(4).tolist(),
        }
    meta = {"emotion_names": list(described), "hidden_emotions": described}
    return Lexicon(lexicon.meta | meta, lexicon.arrays)


def describe_emotions(lexicon: Lexicon) -> Iterator[str]:
    yield "Hidden emotions, with their mean ratings and top words:"
    for name, emotion in lexicon.meta["hidden_emotions"].items():
        mean = np.dot(emotion["profile"], lexicon.ratings)
        yield f"  {name:<24}{mean:5.1f}  {', '.join(emotion['top_words'])}"


def _unfitness(
    lexicon: Lexicon, text: TaggedCorpus, lean: float, word: str
) -> tuple[bool, bool, int]:
    """The best name leans the same way, is an adjective, and is common."""
    is_contrary = lean * (lexicon.orientation(word) or 0) < 0
    uses = 0 if text.find(word) == NO_WORD else text.frequencies[text.find(word)]
    return is_contrary, not lexicon.senses(word, pos="ADJ"), -uses
