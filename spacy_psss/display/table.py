"""Annotations as rows, for pandas and for the command line."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from spacy.tokens import Doc

from ..doc.annotations import Annotations
from ..doc.store import annotations
from ..errors import PsssError
from ..lexicon.emotions import FAINTEST, SCALE

TOKEN_COLUMNS = ("i", "text", "sense", "emotion", "orientation", "negated")
DOC_COLUMNS = ("text", "emotion", "orientation", "answer")
_TAKEN = {"doc", "source", "row", *TOKEN_COLUMNS, *DOC_COLUMNS}


def to_records(docs: Iterable[Doc] | Doc, prefix: str = "") -> list[dict[str, Any]]:
    """A dict for each scored token, ready for `pandas.DataFrame`. `doc` counts from 0."""
    records: list[dict[str, Any]] = []
    for number, doc in enumerate([docs] if isinstance(docs, Doc) else docs):
        names = emotion_columns(required_annotations(doc, prefix).emotion_names)
        columns = ("doc", *TOKEN_COLUMNS, *names)
        rows = token_rows(doc, prefix)
        records += (dict(zip(columns, (number, *row), strict=True)) for row in rows)
    return records


def required_annotations(doc: Doc, prefix: str) -> Annotations:
    if not isinstance(doc, Doc):
        raise PsssError(f"Expected a Doc, as nlp(text) returns, not a {type(doc).__name__}.")
    found = annotations(doc, prefix)
    return found


def emotion_columns(names: Sequence[str]) -> list[str]:
    """A hidden emotion is named after a word, and that could be another column's name."""
    return [f"{name}_emotion" if name in _TAKEN else name for name in names]


def token_rows(doc: Doc, prefix: str) -> Iterator[tuple[Any, ...]]:
    """`TOKEN_COLUMNS`, then the emotions, for each scored token."""
    found = annotations(doc, prefix)
    (scored,) = found.records["is_scored"].nonzero()
    vectors = (found.records["emotions"][scored] / SCALE).tolist()
    senses, leading = found.senses, found.leading_emotions
    orientations, negations = found.orientations, found.negations
    for i, vector in zip(scored.tolist(), vectors, strict=True):
        yield i, doc[i].text, senses[i], leading[i], orientations[i], negations[i], *vector


def doc_rows(doc: Doc, prefix: str) -> Iterator[tuple[Any, ...]]:
    """`DOC_COLUMNS`, then the emotions, as one row."""
    found = annotations(doc, prefix)
    emotions = found.emotions()
    orientation, answer = round(found.orientation(), 6), doc._.get(prefix + "iqap_answer")
    yield doc.text, leading_emotion(emotions), orientation, answer, *emotions.values()


def leading_emotion(emotions: Mapping[str, float]) -> str:
    name = max(emotions, key=emotions.__getitem__)
    return name if emotions[name] >= FAINTEST else ""
