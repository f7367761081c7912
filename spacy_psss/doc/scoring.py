"""Scores for `nlp.evaluate`: tone against `cats`, and opinions against `spans`."""

from collections.abc import Iterable
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..annotate.pooling import TONES
from .opinions import opinion_spans
from .store import annotations

DEFAULT_SPANS_KEY = "sc"
"""The one that `spacy benchmark accuracy` shows."""


def score(examples: Iterable[Example], prefix: str, spans_key: str | None) -> dict[str, Any]:
    examples, key = list(examples), spans_key or DEFAULT_SPANS_KEY
    toned = [example for example in examples if any(_gold_tones(example.reference).values())]
    marked = [example for example in examples if key in example.reference.spans]
    is_ours = spans_key or not any(key in example.predicted.spans for example in marked)
    has_tones = any(_tone_of(span.label_) for x in marked for span in x.reference.spans[key])
    return (_score_tones(toned, prefix) if toned else {}) | (
        _score_opinions(marked, prefix, key) if is_ours and has_tones else {}
    )


def _score_tones(examples: list[Example], prefix: str) -> dict[str, Any]:
    """Under the names that spaCy's commands print, unless a text categorizer needs those."""
    labels = [tone for tone in TONES if any(tone in _gold_tones(x.reference) for x in examples)]
    predicted = {example.predicted for example in examples}

    def cats(doc: Doc, _: str) -> dict[str, float]:
        tones = annotations(doc, prefix).tones() if doc in predicted else _gold_tones(doc)
        return {label: tones.get(label, 0.0) for label in labels}

    name = prefix + ("tones" if any(doc.cats for doc in predicted) else "cats")
    return Scorer.score_cats(examples, name, getter=cats, labels=labels, multi_label=False)


def _score_opinions(examples: list[Example], prefix: str, key: str) -> dict[str, Any]:
    predicted = {example.predicted for example in examples}

    def spans(doc: Doc, _: str) -> list[Span]:
        if doc in predicted:
            return opinion_spans(doc, annotations(doc, prefix))
        return [Span(doc, x.start, x.end, _tone_of(x.label_) or x.label_) for x in doc.spans[key]]

    return Scorer.score_spans(examples, f"spans_{key}", getter=spans, allow_overlap=True)


def _gold_tones(doc: Doc) -> dict[str, float]:
    return {tone: float(value) for label, value in doc.cats.items() if (tone := _tone_of(label))}


def _tone_of(label: str) -> str | None:
    """Takes "POSITIVE" and "pos" too."""
    return next((tone for tone in TONES if label.lower() in (tone, tone[:3])), None)
