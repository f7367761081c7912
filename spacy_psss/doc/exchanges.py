"""How a Doc keeps its exchanges.

Each is stored at its question's first character, which spaCy shifts in `Span.as_doc` and
`Doc.from_docs`, with a digest of its text. It exists only while the Doc has that text there.
"""

import hashlib
from typing import Any

from spacy.tokens import Doc

from ..answers.verdicts import Verdict, as_exchange
from .keys import discard, make_key, stored

KIND = "exchange"


def store_exchange(
    doc: Doc, prefix: str, text: str, places: tuple[int, int, int], verdict: Verdict
) -> None:
    """`text` runs from question to reply; `places` are the question's bounds and reply's start."""
    start, question_end, reply_start = places
    digest = _digest(text)
    entry = dict(zip(Verdict._fields, verdict, strict=True))
    entry.update(
        digest=digest, question_end=question_end - start, reply_start=reply_start - start,
        reply_end=len(text),
    )  # fmt: skip
    doc.user_data[make_key(KIND, prefix, digest.encode(), start)] = entry


def discard_exchanges(doc: Doc, prefix: str) -> None:
    if doc.user_data:
        discard(doc, KIND, prefix)


def stored_exchanges(doc: Doc, prefix: str = "") -> list[dict[str, Any]]:
    """The Doc's exchanges, in the order of the text."""
    found = {}
    for (_, _, start, _), entry in stored(doc, KIND, prefix):
        text = _text_at(doc, start, entry["reply_end"])
        if _digest(text) == entry["digest"]:
            question, reply = text[: entry["question_end"]], text[entry["reply_start"] :]
            verdict = Verdict(*(entry[name] for name in Verdict._fields))
            found[start] = as_exchange(
                question, reply, start, start + entry["reply_start"], verdict
            )
    return [found[start] for start in sorted(found)]


def _text_at(doc: Doc, start: int, length: int) -> str:
    """Far quicker than slicing `doc.text`, which joins every token."""
    is_inside = len(doc) and 0 <= start <= doc[-1].idx + len(doc[-1]) - length
    span = doc.char_span(start, start + length, alignment_mode="expand") if is_inside else None
    return span.text_with_ws[start - span.start_char :][:length] if span else ""


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).hexdigest()
