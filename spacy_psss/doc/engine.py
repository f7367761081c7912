"""Annotate a batch of Docs, and store the results on them."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from spacy.tokens import Doc

from ..annotate.annotator import Annotator
from ..answers.verdicts import Verdict
from ..wordnet.inventory import load_inventory
from .annotations import store
from .exchanges import discard_exchanges, store_exchange

if TYPE_CHECKING:
    from ..answers.answerer import Answerer


class Engine:
    """Runs every stage on a batch of Docs."""

    def __init__(self, annotator: Annotator, prefix: str, answers: str) -> None:
        self.annotator = annotator
        self.prefix = prefix
        self.answers = answers
        self._question_mark = load_inventory().form("?")

    def __call__(self, docs: Sequence[Doc]) -> None:
        batch = self.annotator(docs)
        names = self.annotator.lexicon.emotion_names
        for doc, (start, end) in zip(docs, batch.tokens.bounds, strict=True):
            discard_exchanges(doc, self.prefix)
            store(doc, self.prefix, names, batch.records[start:end])
        if self.answers != "off" and np.count_nonzero(batch.tokens.forms == self._question_mark):
            for doc, text, places, verdict in self._answerer.exchanges(docs, batch):
                store_exchange(doc, self.prefix, text, places, verdict)

    def answer_pairs(self, docs: Sequence[Doc], question_ends: list[int]) -> list[Verdict]:
        """Each Doc is a question, up to the given character, and then its reply."""
        return self._answerer.answer_pairs(docs, self.annotator(docs), question_ends)

    @cached_property
    def _answerer(self) -> "Answerer":
        from ..answers.answerer import Answerer

        return Answerer(self.annotator.lexicon, self.answers)
