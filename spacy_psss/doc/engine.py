"""Annotate a batch of Docs, and store the results on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from spacy.tokens import Doc

from ..annotate.annotator import Annotator, Batch
from ..annotate.context_model import ContextReader
from ..annotate.pooling import RULE_TONES, ToneScale, span_orientations, token_values
from ..answers.verdicts import Verdict
from ..wordnet.inventory import load_inventory
from .attributes import discard_assigned
from .blocks import Header
from .exchanges import discard_exchanges, store_exchange
from .opinions import opinion_spans
from .rereading import fold, is_bare, stand_in
from .store import annotations, note_orientation, store

if TYPE_CHECKING:
    from ..answers.answerer import Answerer


@dataclass(frozen=True)
class Settings:
    """The component's settings of the same names."""

    prefix: str = ""
    context: str = "learned"
    answers: str = "learned"
    answer_model: str | None = None
    spans_key: str | None = None


class Engine:
    """Runs every stage on a batch of Docs."""

    def __init__(self, annotator: Annotator, settings: Settings) -> None:
        self.annotator, self.settings = annotator, settings
        lexicon = annotator.lexicon
        # Whoever trains one of the papers' models wants to study that model alone.
        is_learned = settings.context == "learned" and not lexicon.is_published
        self._context = ContextReader(lexicon) if is_learned else None
        tone_scale = self._context.model.tone_scale if self._context else RULE_TONES
        if calibrated := lexicon.meta.get("tone_scales"):
            tone_scale = ToneScale(*calibrated["learned" if is_learned else "rules"])
        self._has_leans = lexicon.has_leans
        self._header = Header(lexicon.emotion_names, tone_scale)
        (self._question_mark,) = load_inventory().required_forms(["?"])
        if settings.answers == "transformer":
            self._answerer.prepare()

    def __call__(self, docs: Sequence[Doc]) -> None:
        prefix, header = self.settings.prefix, self._header
        read, batch = self._read(docs)
        readings = self._context(batch) if self._context else None
        values, bounds = token_values(batch.records, readings, ()), batch.tokens.bounds
        leans = batch.records["lean"] if self._has_leans else None
        means = span_orientations(values.orientations, values.weights, leans, list(chain(*bounds)))
        for doc, source, (start, end), mean in zip(docs, read, bounds, means, strict=True):
            if doc.user_data:
                discard_exchanges(doc, prefix)
                discard_assigned(doc, prefix)
            rows = batch.records[start:end], None if readings is None else readings[start:end]
            if source is doc:
                note_orientation(doc, store(doc, prefix, header, *rows), mean)
            else:
                store(doc, prefix, header, *fold(doc, *rows, header.emotion_names))
            if self.settings.spans_key is not None:
                doc.spans[self.settings.spans_key] = opinion_spans(doc, annotations(doc, prefix))
        has_question = np.count_nonzero(batch.tokens.forms == self._question_mark)
        if has_question and self.settings.answers != "off":
            owners = dict(zip(read, docs, strict=True))
            for source, text, places, verdict in self._answerer.exchanges(read, batch):
                store_exchange(owners[source], prefix, text, places, verdict)

    def answer_pairs(self, docs: Sequence[Doc], question_ends: list[int]) -> list[Verdict]:
        """Each Doc is a question, up to the given character, and then its reply."""
        return self._answerer.answer_pairs(*self._read(docs), question_ends)

    def _read(self, docs: Sequence[Doc]) -> tuple[list[Doc], Batch]:
        """The Docs that were read, stand-ins among them, and their batch."""
        read = [stand_in(doc) if is_bare(doc) else doc for doc in docs]
        batch = self.annotator(read)
        if batch.tokens.merged:
            for number in set(map(batch.tokens.doc_at, batch.tokens.merged)):
                read[number] = stand_in(docs[number])
            batch = self.annotator(read)
        return read, batch

    @cached_property
    def _answerer(self) -> "Answerer":
        from ..answers.answerer import Answerer

        return Answerer(self.annotator.lexicon, self.settings.answers, self.settings.answer_model)
