"""How a Doc keeps its values, so that they survive saving, slicing, joining and merging.

One block in `doc.user_data` has a record for every token: its place, a hash of its text, and its
values. The block's key is anchored at character 0, which spaCy shifts in `Span.as_doc` and
`Doc.from_docs`. A token has a value only while a record's place and text match it.
"""

from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Span, Token

from ..errors import PsssError
from .alignment import align_blocks
from .annotations import Annotations
from .blocks import FORMAT_VERSION, Block, Header, decode, encode
from .keys import discard, make_key, stored

KIND = "tokens"
IDENTITY: Any = [int(IDX), int(ORTH)]
IDENTITY_TYPE = np.dtype("<u8")
"""A record's first two fields as one."""


class Match:
    """A Doc's values, and the place and text of each token when they were matched to them."""

    def __init__(self, found: Annotations, identity: np.ndarray, key: Any) -> None:
        self.found, self.identity, self.key = found, identity, key

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        return list(zip(*self.identity.T.tolist(), strict=True))


# Matching is done once for a Doc, and checked again on each read.
_matched: WeakKeyDictionary[Doc, dict[str, Match]] = WeakKeyDictionary()


def store(
    doc: Doc, prefix: str, header: Header, records: np.ndarray, readings: np.ndarray | None
) -> Any:
    """Replace the Doc's values, and return their key."""
    if doc.user_data:
        discard(doc, KIND, prefix)
        _matched.get(doc, {}).pop(prefix, None)
    entry = encode(header, records, readings)
    key = make_key(KIND, prefix, entry["records"], 0)
    doc.user_data[key] = entry
    return key


def note_orientation(doc: Doc, key: Any, orientation: float) -> None:
    """Keep the whole Doc's orientation, which is far quicker to work out for a batch at once."""
    doc.user_data[key].update(orientation=orientation, extent=_extent(doc))


def whole_orientation(doc: Doc, prefix: str) -> float:
    entries = stored(doc, KIND, prefix)
    if len(entries) == 1:
        ((key, entry),) = entries
        if (
            key[2] == 0
            and entry.get("extent") == _extent(doc)
            and entry["format"] == FORMAT_VERSION
        ):
            return entry["orientation"]
    return annotations(doc, prefix).orientation()


def annotations(doc: Doc, prefix: str = "") -> Annotations:
    """The Doc's values. A Doc that has none is an error, since zeros would pass for a result."""
    identity = doc.to_array(IDENTITY)
    match = _matched.get(doc, {}).get(prefix)
    if not (
        match and match.key in doc.user_data and match.identity.tobytes() == identity.tobytes()
    ):
        match = _matched.setdefault(doc, {})[prefix] = _match(doc, prefix, identity)
    return match.found


def annotations_near(token: Token, prefix: str) -> Annotations:
    """The same, checked for this token alone, so that a loop over tokens stays linear."""
    doc = token.doc
    try:
        match = _matched[doc][prefix]
        if match.places[token.i] == (token.idx, token.orth) and match.key in doc.user_data:
            return match.found
    except LookupError:
        pass
    return annotations(doc, prefix)


def annotations_over(span: Span, prefix: str) -> Annotations:
    doc = span.doc
    match = _matched.get(doc, {}).get(prefix)
    places = [(token.idx, token.orth) for token in span]
    if match and match.key in doc.user_data and match.places[span.start : span.end] == places:
        return match.found
    return annotations(doc, prefix)


def _extent(doc: Doc) -> int:
    """Changes when the Doc is sliced or joined, or tokens are merged or split."""
    return len(doc) << 32 | doc[-1].idx if len(doc) else 0


def _match(doc: Doc, prefix: str, identity: np.ndarray) -> Match:
    entries = dict(stored(doc, KIND, prefix))
    if not entries:
        under = f" under the prefix {prefix!r}" if prefix else ""
        raise PsssError(
            f"This Doc has no emotions{under}. Run a pipeline that has psss_emotions on it. "
            "To keep the values of a copy, use Span.as_doc(copy_user_data=True) or "
            "DocBin(store_user_data=True)."
        )
    blocks, key = [(key[2], decode(entry)) for key, entry in entries.items()], next(iter(entries))
    current, first = identity.astype("<u4"), blocks[0][1]
    is_whole = len(blocks) == 1 and key[2] == 0
    if is_whole and first.records.getfield(IDENTITY_TYPE).tobytes() == current.tobytes():
        return Match(Annotations(first), identity, key)
    if len({(block.header.emotion_names, block.readings is None) for _, block in blocks}) > 1:
        raise PsssError(
            "This Doc joins parts that were annotated with different emotions, or with and "
            "without the context model. Annotate it again, or give each component its own prefix."
        )
    own: Block = align_blocks(doc, current, blocks)
    # A slice carries the block of its whole source, until now.
    return Match(Annotations(own), identity, store(doc, prefix, *own))
