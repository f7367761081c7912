"""Entries of `doc.user_data`, under keys that spaCy shifts when it slices or joins Docs."""

import zlib
from typing import Any

from spacy.tokens import Doc


def make_key(kind: str, prefix: str, content: bytes, start: int) -> Any:
    """The digest keeps `Doc.from_docs` from overwriting one Doc's entry with another's."""
    return "._.", f"psss:{kind}:{prefix}:{zlib.crc32(content):08x}", start, None


def stored(doc: Doc, kind: str, prefix: str) -> list[tuple[Any, Any]]:
    """(key, value) for what was put under `make_key`; `key[2]` is its place now."""
    name = f"psss:{kind}:{prefix}:"
    return [
        (key, value)
        for key, value in doc.user_data.items()
        if type(key) is tuple and len(key) == 4 and str(key[1])[:-8] == name
    ]


def discard(doc: Doc, kind: str, prefix: str) -> None:
    for key, _ in stored(doc, kind, prefix):
        del doc.user_data[key]
