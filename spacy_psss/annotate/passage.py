"""A batch of tokens as the context rules see it, and what they find in it."""

import numpy as np

from ..english import grammar

FEELING = 0.25
"""An orientation this strong is what a negator or an adverb is about."""
FULL_EMPHASIS = 100
CLAUSE_REACH = 40
CLAUSE_ENDS = grammar.SENTENCE_ENDS | grammar.PAUSES | grammar.CONTRASTS
CLAUSE_END, SENTENCE_END = 1, 2


def end_mark(word: str) -> int:
    return SENTENCE_END if word in grammar.SENTENCE_ENDS else CLAUSE_END * (word in CLAUSE_ENDS)


class Passage:
    """All by position. `words` has the text of the words that the rules know, and else "";
    `ends` has each one's `end_mark`."""

    def __init__(
        self,
        words: list[str],
        ends: bytes,
        classes: np.ndarray,
        is_scorable: np.ndarray,
        orientations: np.ndarray,
    ) -> None:
        self.words = words
        self._ends = ends
        # Memory views give Python numbers without converting every token.
        self.classes = classes.data
        self.is_scorable = is_scorable.data
        self.orientations = orientations.data

        self.emphasis = np.empty(len(words), dtype=np.uint8)
        """How much each token counts in the value of a span, in hundredths."""
        self.emphasis.fill(FULL_EMPHASIS)
        self.negators: dict[int, int] = {}
        self.adverbs: dict[int, int] = {}
        self.complaints: set[int] = set()
        """Words that say that something is amiss: "too long", "could be better"."""
        self.spent: list[int] = []
        """Words that only serve another: the "terribly" of "terribly good"."""
        self.denied_until = 0

    def sentence_start(self, i: int) -> int:
        floor = max(i - CLAUSE_REACH, 0)  # the bounds keep time linear
        return max(self._ends.rfind(SENTENCE_END, floor, i), floor)

    def sentence_end(self, i: int) -> int:
        end = self._ends.find(SENTENCE_END, i + 1, i + CLAUSE_REACH)
        return end if end >= 0 else i + CLAUSE_REACH

    def clause_end(self, i: int) -> int:
        end = self.sentence_end(i)
        pause = self._ends.find(CLAUSE_END, i + 1, end)
        return pause if pause >= 0 else end
