"""Annotate a batch of Docs, and store the results on them."""

from collections.abc import Sequence

from spacy.tokens import Doc

from .annotator import Annotator
from .records import store


class Engine:
    def __init__(self, annotator: Annotator, prefix: str, answers: str) -> None:
        self.annotator = annotator
        self.prefix = prefix
        self.answers = answers

    def __call__(self, docs: Sequence[Doc]) -> None:
        batch = self.annotator(docs)
        names = self.annotator.lexicon.emotion_names
        for doc, (start, end) in zip(docs, batch.tokens.bounds, strict=True):
            store(doc, self.prefix, names, batch.records[start:end])
