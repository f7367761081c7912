"""A batch of tokens as the context rules see it, and what they find in it."""

import numpy as np

from . import grammar
from .senses import Choice

FEELING = 0.25
"""An orientation this strong is what a negator or an adverb is about."""
CLAUSE_REACH = 40
CLAUSE_ENDS = grammar.SENTENCE_ENDS | grammar.PAUSES | grammar.CONTRASTS


class Passage:
    """All by position. `words` has the text of the words that the rules know, and else ""."""

    def __init__(self, words: list[str], choice: Choice, orientations: np.ndarray) -> None:
        self.words = words
        # Memory views give Python numbers without converting every token.
        self.classes = choice.classes.data
        self.is_scorable = choice.is_scorable.data
        self.orientations = orientations.data

        self.emphasis = np.full(len(words), 100, dtype=np.uint8)
        """How much each token counts in the value of a span, in hundredths."""
        self.negators: dict[int, int] = {}
        self.adverbs: dict[int, int] = {}
        self.complaints: set[int] = set()
        """Words that say that something is amiss: "too long", "could be better"."""
        self.spent: list[int] = []
        """Words that only serve another: the "terribly" of "terribly good"."""
        self.denied_until = 0

    def reach(self, i: int, step: int, ends: frozenset[str]) -> int:
        """The nearest of `ends` in one direction. The bound keeps time linear."""
        words = self.words
        for j in range(i + step, i + step * CLAUSE_REACH, step):
            if words[j] in ends:
                break
        return j
