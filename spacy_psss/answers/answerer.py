"""From the exchanges of a batch to a verdict on each."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Protocol

import numpy as np
from spacy.tokens import Doc

from ..annotate.annotator import Batch
from ..errors import needs_extra
from ..lexicon.lexicon import Lexicon
from ..wordnet.inventory import ADJECTIVE
from .calibration import probabilities
from .decision import decide, settled
from .meanings import Meanings, Side
from .model import load_model
from .paper import paper_answer
from .pivots import Pivot, find_pivots
from .reading import Reading, passages, read
from .sites import Site, find_sites, given_site
from .text import BatchText
from .verdicts import UNCERTAIN, Verdict

MOST_SITES = 512
"""Held at once, so that a Doc of nothing but questions needs little memory."""


class Judge(Protocol):
    """A model that scores exchanges. Its `arrays` hold the "mixture" that calibrates it."""

    arrays: dict[str, np.ndarray]

    def judge(self, text: BatchText, readings: list[Reading]) -> np.ndarray: ...


class Answerer:
    """Finds and judges exchanges, in one of the component's `answers` modes."""

    def __init__(self, lexicon: Lexicon, mode: str, answer_model: str | None = None) -> None:
        self._settings = lexicon, mode, answer_model
        self._meanings = Meanings(lexicon)
        self._is_paper = mode == "paper"

    def prepare(self) -> None:
        """Load what the mode needs, so that a fault shows before the first question."""
        if not self._is_paper:
            self._model()

    def exchanges(
        self, docs: Sequence[Doc], batch: Batch
    ) -> Iterator[tuple[Doc, str, tuple[int, int, int], Verdict]]:
        """Yield each exchange's Doc, its text, its places and the verdict."""
        text = BatchText(docs, batch)
        found = find_sites(text)
        while sites := list(islice(found, MOST_SITES)):
            for site, verdict in zip(sites, self._judge(text, sites), strict=True):
                question_end = text.end_of(site.end - 1)
                places = text.offsets[site.start], question_end, text.offsets[site.reply_start]
                whole = text.as_typed(site.start, site.reply_end)
                yield docs[site.doc], whole, places, verdict

    def answer_pairs(
        self, docs: Sequence[Doc], batch: Batch, question_ends: list[int]
    ) -> list[Verdict]:
        text = BatchText(docs, batch)
        return self._judge(text, [given_site(text, *pair) for pair in enumerate(question_ends)])

    def __reduce__(self) -> tuple[Any, ...]:
        return Answerer, self._settings

    def _judge(self, text: BatchText, sites: list[Site]) -> list[Verdict]:
        if self._is_paper:
            return [self._by_paper(text, site) for site in sites]
        model, vocabulary = self._model(), load_model().vocabulary
        readings = read(text, sites, self._meanings, vocabulary)
        verdicts = [settled(text, reading, vocabulary) for reading in readings]
        left = [reading for reading, own in zip(readings, verdicts, strict=True) if not own]
        chances = []
        if left:
            chances = probabilities(model.arrays["mixture"], model.judge(text, left), left).tolist()
        decided = map(decide, left, chances)
        return [verdict or next(decided) for verdict in verdicts]

    def _model(self) -> Judge:
        _, mode, folder = self._settings
        if mode != "transformer":
            return load_model()
        with needs_extra("transformer"):
            from .transformer import load_transformer
        return load_transformer(folder)

    def _by_paper(self, text: BatchText, site: Site) -> Verdict:
        first, second = (_main_adjective(find_pivots(text, part)) for part in passages(text, site))
        if not first or not second:
            part = "reply" if first else "question"
            return Verdict(UNCERTAIN, 0.0, f"The {part} has no adjective that the lexicon knows.")
        sides = [Side(pivot, self._meanings.of(text, pivot)) for pivot in (first, second)]
        (similarity,) = self._meanings.similarities(text, sides)
        return Verdict(
            paper_answer(similarity),
            round(min(abs(similarity) / 2, 1), 3),
            f'The sentiment similarity of "{first.word}" and "{second.word}" is {similarity:+.2f}.',
            is_strong=abs(similarity) >= 1,
            asked_sense=sides[0].meaning.sense,
            replied_sense=sides[1].meaning.sense,
        )


def _main_adjective(pivots: list[Pivot]) -> Pivot | None:
    adjectives = (pivot for pivot in pivots if pivot.word_class == ADJECTIVE)
    return max(adjectives, key=lambda pivot: pivot.role, default=None)
