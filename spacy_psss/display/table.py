"""Annotations as rows, for pandas and for the command line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from spacy.tokens import Doc

from ..doc.annotations import Annotations
from ..doc.opinions import opinions
from ..doc.store import annotations
from ..errors import PsssError
from ..lexicon.emotions import leading_emotion

Row = tuple[Any, ...]
_TONE = ("tone", "p_positive", "p_neutral", "p_negative")
_OPINION = (
    "opinion", "opinion_start", "opinion_end", "target", "target_start", "target_end", "topic",
    "orientation", "emotion",
)  # fmt: skip


class Layout(NamedTuple):
    """The rows of one unit: how to make them, and their columns before and after the emotions."""

    rows: Callable[[Doc, str, str], Iterator[Row]]
    """Takes a Doc, its text (which a Doc is slow to give) and the prefix."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    has_emotions: bool = True

    def columns(self, emotion_names: Sequence[str]) -> list[str]:
        return [*self.before, *self.emotion_columns(emotion_names), *self.after]

    def emotion_columns(self, names: Sequence[str]) -> list[str]:
        """A hidden emotion is named after a word, and that could be another column's name."""
        return [f"{x}_emotion" if x in _TAKEN else x for x in names if self.has_emotions]


def to_records(
    docs: Iterable[Doc] | Doc, prefix: str = "", *, by: str = "token"
) -> list[dict[str, Any]]:
    """Dicts, ready for `pandas.DataFrame`.

    docs: Annotated Docs. The column `doc` counts them from 0.
    prefix: The component's prefix.
    by: A dict for each "token" that has a value, "sentence", "opinion" or "doc".
    """
    if by not in LAYOUTS:
        raise PsssError(f"by must be one of {', '.join(LAYOUTS)}, not {by!r}.")
    layout, records = LAYOUTS[by], []
    for number, doc in enumerate([docs] if isinstance(docs, Doc) else docs):
        columns = ["doc", *layout.columns(required_annotations(doc, prefix).emotion_names)]
        rows = layout.rows(doc, doc.text, prefix)
        records += [dict(zip(columns, (number, *row), strict=True)) for row in rows]
    return records


def required_annotations(doc: Doc, prefix: str) -> Annotations:
    if not isinstance(doc, Doc):
        raise PsssError(f"Expected a Doc, as nlp(text) returns, not a {type(doc).__name__}.")
    return annotations(doc, prefix)


def _token_rows(doc: Doc, text: str, prefix: str) -> Iterator[Row]:
    found = annotations(doc, prefix)
    felt, scored = found.emotions_in_context, found.records["is_scored"].tolist()
    listed = [i for i in range(len(doc)) if scored[i] or felt[i]]
    vectors = found.values.emotions[listed].round(6).tolist()
    senses, orientations, negations = found.senses, found.orientations, found.negations
    own, weights = found.leading_emotions, found.values.weights.round(6).tolist()
    for i, vector in zip(listed, vectors, strict=True):
        values = senses[i], felt[i], orientations[i], negations[i]
        yield i, doc[i].text, *values, *vector, own[i], weights[i]


def _sentence_rows(doc: Doc, text: str, prefix: str) -> Iterator[Row]:
    found = annotations(doc, prefix)
    has_own = doc.has_annotation("SENT_START")
    spans = doc.sents if has_own else (doc[start:end] for start, end in found.sentences)
    worded = ((x, part) for x in spans if (part := text[x.start_char : x.end_char]).strip())
    for number, (span, part) in enumerate(worded):
        emotion, orientation, rest = _stretch(found, span.start, span.end)
        start = span.start_char + len(part) - len(part.lstrip())
        yield number, part.strip(), emotion, orientation, *rest, start, start + len(part.strip())


def _opinion_rows(doc: Doc, text: str, prefix: str) -> Iterator[Row]:
    for opinion in opinions(doc, annotations(doc, prefix)):
        yield *map(opinion.get, _OPINION), "positive" if opinion["orientation"] > 0 else "negative"


def _doc_rows(doc: Doc, text: str, prefix: str) -> Iterator[Row]:
    emotion, orientation, rest = _stretch(annotations(doc, prefix), 0, None)
    yield text, emotion, orientation, doc._.get(prefix + "iqap_answer"), *rest


def _stretch(found: Annotations, start: int, end: int | None) -> tuple[str, float, Row]:
    """The leading emotion; the orientation; and each emotion followed by the tone's columns."""
    emotions, tones = found.emotions(start, end), found.tones(start, end)
    rest = *emotions.values(), found.tone(start, end), *tones.values()
    return leading_emotion(emotions), round(found.orientation(start, end), 6), rest


LAYOUTS = {
    "token": Layout(
        _token_rows,
        ("i", "text", "sense", "emotion", "orientation", "negated"),
        ("sense_emotion", "weight"),
    ),
    "sentence": Layout(
        _sentence_rows, ("sentence", "text", "emotion", "orientation"), (*_TONE, "start", "end")
    ),
    "opinion": Layout(_opinion_rows, _OPINION, ("tone",), has_emotions=False),
    "doc": Layout(_doc_rows, ("text", "emotion", "orientation", "answer"), _TONE),
}
_TAKEN = {"doc", "source", "row", "rating", *chain(*(x.before + x.after for x in LAYOUTS.values()))}
