"""The attributes under `._`. Each is a getter over what the Doc itself stores."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..annotate.records import LOST
from ..errors import PsssError
from .exchanges import stored_exchanges
from .opinions import opinions
from .store import annotations, annotations_near, annotations_over, whole_orientation

OF_TOKENS = {
    "sense": "senses",
    "emotions": "vectors",
    "emotion": "leading_emotions",
    "emotion_in_context": "emotions_in_context",
    "orientation": "orientations",
    "negated": "negations",
    "weight": "weights",
    "strength": "strengths",
    "lean": "leans",
}
"""Attribute -> the list of Annotations that has it for each token."""
OF_STRETCHES = ("orientation", "tone", "tones", "emotions", "emotion")
"""Attributes of Spans and Docs, and the methods of Annotations that give them."""
OPTIONAL = {
    Token: {"emotion_in_context", "negator", "weight", "strength", "lean"},
    Span: {"tone", "tones", "emotion", "opinions"},
    Doc: {"tone", "tones", "emotion", "opinions"},
}
"""Other code that has set one of these keeps it."""

Getter = Callable[[str, str, Any], Any]
"""(prefix, attribute, a Token, Span or Doc) -> value"""


def token_value(prefix: str, name: str, token: Token) -> Any:
    value = getattr(annotations_near(token, prefix), OF_TOKENS[name])[token.i]
    return value.copy() if type(value) is dict else value


def token_negator(prefix: str, name: str, token: Token) -> Token | None:
    distance = int(annotations_near(token, prefix).records["negator"][token.i])
    return token.doc[token.i + distance] if distance and distance != LOST else None


def span_value(prefix: str, name: str, span: Span) -> Any:
    return getattr(annotations_over(span, prefix), name)(span.start, span.end)


def span_opinions(prefix: str, name: str, span: Span) -> list[dict[str, Any]]:
    return opinions(span.doc, annotations_over(span, prefix), span.start, span.end)


def doc_value(prefix: str, name: str, doc: Doc) -> Any:
    return getattr(annotations(doc, prefix), name)()


def doc_orientation(prefix: str, name: str, doc: Doc) -> float:
    return whole_orientation(doc, prefix)


def doc_opinions(prefix: str, name: str, doc: Doc) -> list[dict[str, Any]]:
    return opinions(doc, annotations(doc, prefix))


def doc_exchanges(prefix: str, name: str, doc: Doc) -> list[dict[str, Any]]:
    annotations(doc, prefix)  # with no values, an empty list would pass for a result
    return stored_exchanges(doc, prefix)


def doc_answer(prefix: str, name: str, doc: Doc) -> str | None:
    exchanges = doc_exchanges(prefix, name, doc)
    return exchanges[-1]["answer"] if exchanges else None


GETTERS: dict[Any, dict[str, Getter]] = {
    Token: dict.fromkeys(OF_TOKENS, token_value) | {"negator": token_negator},
    Span: dict.fromkeys(OF_STRETCHES, span_value) | {"opinions": span_opinions},
    Doc: dict.fromkeys(OF_STRETCHES, doc_value)
    | {"orientation": doc_orientation, "opinions": doc_opinions}
    | {"iqap_exchanges": doc_exchanges, "iqap_answer": doc_answer},
}


def register_extensions(prefix: str = "") -> None:
    """Make the attributes readable. `add_pipe` does this; call it to read saved Docs without."""
    taken = [
        (owner, name)
        for owner, getters in GETTERS.items()
        for name in getters
        if owner.has_extension(prefix + name) and not _is_ours(owner, prefix + name)
    ]
    for owner, name in sorted(taken, key=lambda pair: pair[1] in OPTIONAL[pair[0]]):
        message = (
            f"Other code has set {owner.__name__}._.{prefix}{name}. Give psss_emotions a "
            "prefix, as in config={'prefix': 'psss_'}"
        )
        if name not in OPTIONAL[owner]:
            raise PsssError(f"{message}.")
        warnings.warn(f"{message}, to have both. The other code keeps the name.", stacklevel=2)
    for owner, getters in GETTERS.items():
        for name, getter in getters.items():
            if (owner, name) not in taken:
                read, assign = partial(_read, getter, prefix, name), partial(_assign, prefix + name)
                owner.set_extension(prefix + name, getter=read, setter=assign, force=True)


def discard_assigned(doc: Doc, prefix: str) -> None:
    """Forget values that were assigned to our attributes, before the Doc gets new ones."""
    for key in [key for key in doc.user_data if type(key) is tuple and len(key) == 4]:
        owner = Doc if key[2] is None else Token if key[3] is None else Span
        name = str(key[1])
        if (
            name.startswith(prefix)
            and name[len(prefix) :] in GETTERS[owner]
            and _is_ours(owner, name)
        ):
            del doc.user_data[key]


def _is_ours(owner: Any, name: str) -> bool:
    extension = owner.get_extension(name)
    return bool(extension) and getattr(extension[2], "func", None) is _read


def _read(getter: Getter, prefix: str, name: str, item: Any) -> Any:
    entries = item.doc.user_data
    # A lone entry is nearly always the block of values, and this runs for every token.
    if len(entries) > 1 or entries and next(iter(entries))[1:2] == (prefix + name,):
        key = _key(prefix + name, item)
        if key in entries:
            return entries[key]
    return getter(prefix, name, item)


def _assign(name: str, item: Any, value: Any) -> None:
    item.doc.user_data[_key(name, item)] = value


def _key(name: str, item: Any) -> tuple[Any, ...]:
    """Where spaCy itself keeps an assigned value."""
    if isinstance(item, Token):
        return "._.", name, item.idx, None
    if isinstance(item, Span):
        return "._.", name, item.start_char, item.end_char
    return "._.", name, None, None
