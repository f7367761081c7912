"""How a Doc keeps its values, so that they survive saving, slicing, joining and merging.

One block of bytes in `doc.user_data` has a record for every token: its place, a hash of its
text, and its values. The block's key is anchored at character 0, which spaCy shifts in
`Span.as_doc` and `Doc.from_docs`. A token has a value only while a record's place and text match
it. Blocks need no lexicon to be read.
"""

import struct
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Span, Token

from ..annotate.records import mean_orientation, record_type
from ..errors import PsssError
from ..lexicon.emotions import FAINTEST, SCALE, opposite_matrix
from ..wordnet.glossary import load_glossary
from ..wordnet.inventory import FUNCTION_WORD, NO_SENSE
from .alignment import align_blocks
from .keys import discard, make_key, stored

FORMAT_VERSION = 1
CACHED_VECTORS = 20_000
IDENTITY: Any = [int(IDX), int(ORTH)]
IDENTITY_TYPE = np.dtype("<u8")
"""A record's first two fields as one."""


class Annotations:
    """The values of one Doc. `records[i]` belongs to token `i`: see `record_type`."""

    def __init__(
        self, emotion_names: tuple[str, ...], records: np.ndarray, identity: np.ndarray, key: Any
    ) -> None:
        self.emotion_names = emotion_names
        self.records = records
        self.identity = identity
        """The place and text of each token when the records were matched to them."""
        self.key = key

    @cached_property
    def places(self) -> list[tuple[int, int]]:
        return list(zip(*self.identity.T.tolist(), strict=True))

    @cached_property
    def senses(self) -> list[str]:
        names = load_glossary().names
        return [names[i] if i != NO_SENSE else "" for i in self.records["sense"].tolist()]

    @cached_property
    def orientations(self) -> list[float]:
        return (self.records["orientation"] / SCALE).tolist()

    @cached_property
    def negations(self) -> list[bool]:
        return (self.records["negator"] != 0).tolist()

    @cached_property
    def vectors(self) -> list[dict[str, float] | None]:
        """Shared between tokens: hand out copies."""
        emotions, read = self.records["emotions"].copy(), _vector_reader(self.emotion_names)
        packed = emotions.view(f"V{emotions[0].nbytes}").ravel().tolist() if emotions.size else []
        flags = self.records["is_scored"].tolist()
        return [read(packed[i]) if is_scored else None for i, is_scored in enumerate(flags)]

    @cached_property
    def leading_emotions(self) -> list[str]:
        emotions, names = self.records["emotions"], ("", *self.emotion_names)
        faintest = np.full((len(emotions), 1), FAINTEST * SCALE - 0.5)
        return [names[i] for i in np.hstack([faintest, emotions]).argmax(axis=1).tolist()]

    def orientation(self, start: int = 0, end: int | None = None) -> float:
        return mean_orientation(self.records[start:end])

    def emotions(self, start: int = 0, end: int | None = None) -> dict[str, float]:
        records = self.records[start:end]
        vectors = self.emotions_in_context(records)
        weights = vectors.max(axis=1, initial=0) * records["emphasis"]
        mean = (weights @ vectors / (weights.sum() or 1)).round(6)
        return dict(zip(self.emotion_names, mean.tolist(), strict=True))

    def emotions_in_context(self, records: np.ndarray) -> np.ndarray:
        """From 0 to 1, with negation and degree applied."""
        vectors = records["emotions"] * (records["gain"][:, None] / SCALE**2)
        turned = np.maximum(-vectors, 0) @ opposite_matrix(self.emotion_names)
        return np.minimum(np.maximum(vectors, 0) + turned, 1)


# Matching records to tokens is done once for a Doc, and checked again on each read.
_matched: WeakKeyDictionary[Doc, dict[str, Annotations]] = WeakKeyDictionary()


def store(doc: Doc, prefix: str, emotion_names: tuple[str, ...], records: np.ndarray) -> None:
    if doc.user_data:
        discard(doc, "tokens", prefix)
        _matched.pop(doc, None)
    content = records.tobytes()
    block = {"format": FORMAT_VERSION, "emotions": "\t".join(emotion_names), "records": content}
    doc.user_data[make_key("tokens", prefix, content, 0)] = block


def annotations(doc: Doc, prefix: str = "") -> Annotations:
    """The Doc's values. Without any, no token is scored and there are no emotion names."""
    identity = doc.to_array(IDENTITY)
    found = _matched.get(doc, {}).get(prefix)
    if found and found.key in doc.user_data and found.identity.tobytes() == identity.tobytes():
        return found
    found = _match(doc, prefix, identity)
    _matched.setdefault(doc, {})[prefix] = found
    return found


def annotations_near(token: Token, prefix: str) -> Annotations:
    """The same, checked for this token alone, so that a loop over tokens stays linear."""
    doc = token.doc
    try:
        found = _matched[doc][prefix]
        if found.places[token.i] == (token.idx, token.orth) and found.key in doc.user_data:
            return found
    except LookupError:
        pass
    return annotations(doc, prefix)


def annotations_over(span: Span, prefix: str) -> Annotations:
    doc = span.doc
    found = _matched.get(doc, {}).get(prefix)
    places = [(token.idx, token.orth) for token in span]
    if found and found.key in doc.user_data and found.places[span.start : span.end] == places:
        return found
    return annotations(doc, prefix)


def _match(doc: Doc, prefix: str, identity: np.ndarray) -> Annotations:
    blocks, names, key = [], set(), None
    for key, block in stored(doc, "tokens", prefix):
        own_names, layout = _read_header(block["format"], block["emotions"])
        blocks.append((key[2], np.frombuffer(block["records"], layout)))
        names.add(own_names)
    if len(names) > 1:
        raise PsssError(
            "This Doc joins parts that lexicons with different emotions annotated. Annotate it "
            "again, or give each lexicon its own prefix."
        )
    emotion_names, current = names.pop() if names else (), identity.astype("<u4")
    if len(blocks) == 1 and blocks[0][0] == 0:
        records = blocks[0][1]
        if records.getfield(IDENTITY_TYPE).tobytes() == current.tobytes():
            return Annotations(emotion_names, records, identity, key)
    records = np.zeros(len(doc), record_type(len(emotion_names)))
    records["sense"], records["word_class"] = NO_SENSE, FUNCTION_WORD
    align_blocks(doc, current, blocks, records)
    return Annotations(emotion_names, records, identity, key)


@lru_cache(maxsize=4)
def _vector_reader(names: tuple[str, ...]) -> Callable[[bytes], dict[str, float]]:
    unpack = struct.Struct(f"<{len(names)}h").unpack

    @lru_cache(CACHED_VECTORS)
    def read(packed: bytes) -> dict[str, float]:
        return {name: value / SCALE for name, value in zip(names, unpack(packed), strict=True)}

    return read


@cache
def _read_header(version: int, joined: str) -> tuple[tuple[str, ...], np.dtype]:
    if version > FORMAT_VERSION:
        raise PsssError("A newer spacy-psss annotated this Doc. Upgrade spacy-psss to read it.")
    names = tuple(joined.split("\t"))
    return names, record_type(len(names))
