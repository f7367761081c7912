"""The attributes under `._`. Each is a getter over what the Doc itself stores."""

from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import PsssError
from .annotations import annotations, annotations_near, annotations_over
from .exchanges import stored_exchanges


def token_sense(prefix: str, token: Token) -> str:
    return annotations_near(token, prefix).senses[token.i]


def token_emotions(prefix: str, token: Token) -> dict[str, float] | None:
    vector = annotations_near(token, prefix).vectors[token.i]
    return vector and vector.copy()


def token_emotion(prefix: str, token: Token) -> str:
    return annotations_near(token, prefix).leading_emotions[token.i]


def token_orientation(prefix: str, token: Token) -> float:
    return annotations_near(token, prefix).orientations[token.i]


def token_negated(prefix: str, token: Token) -> bool:
    return annotations_near(token, prefix).negations[token.i]


def span_emotions(prefix: str, span: Span) -> dict[str, float]:
    return annotations_over(span, prefix).emotions(span.start, span.end)


def span_orientation(prefix: str, span: Span) -> float:
    return annotations_over(span, prefix).orientation(span.start, span.end)


def doc_emotions(prefix: str, doc: Doc) -> dict[str, float]:
    return annotations(doc, prefix).emotions()


def doc_orientation(prefix: str, doc: Doc) -> float:
    return annotations(doc, prefix).orientation()


def doc_exchanges(prefix: str, doc: Doc) -> list[dict[str, Any]]:
    return stored_exchanges(doc, prefix)


def doc_answer(prefix: str, doc: Doc) -> str | None:
    exchanges = doc_exchanges(prefix, doc)
    return exchanges[-1]["answer"] if exchanges else None


GETTERS: list[tuple[Any, str, Any]] = [
    (Token, "sense", token_sense),
    (Token, "emotions", token_emotions),
    (Token, "emotion", token_emotion),
    (Token, "orientation", token_orientation),
    (Token, "negated", token_negated),
    (Span, "emotions", span_emotions),
    (Span, "orientation", span_orientation),
    (Doc, "emotions", doc_emotions),
    (Doc, "orientation", doc_orientation),
    (Doc, "iqap_exchanges", doc_exchanges),
    (Doc, "iqap_answer", doc_answer),
]


def register_extensions(prefix: str = "") -> None:
    """Make the attributes readable. `add_pipe` does this; call it to read saved Docs without."""
    for owner, name, getter in GETTERS:
        existing = owner.get_extension(prefix + name)
        if existing and getattr(existing[2], "func", None) is not getter:
            raise PsssError(
                f"Other code has set {owner.__name__}._.{prefix}{name}. Give psss_emotions a "
                "prefix, as in config={'prefix': 'psss_'}."
            )
    for owner, name, getter in GETTERS:
        owner.set_extension(prefix + name, getter=partial(getter, prefix), force=True)
