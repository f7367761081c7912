"""The block of bytes in which a Doc keeps its tokens' values. It needs no lexicon to be read."""

import zlib
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..annotate.opinions import IN_OPINION
from ..annotate.pooling import RULE_TONES, ToneScale
from ..annotate.records import READING_TYPE, record_type
from ..errors import PsssError
from ..lexicon.emotions import SCALE

FORMAT_VERSION = 2
PACKED_FROM = 4000
"""Tokens. spaCy copies the block into every slice of a Doc, so that of a long one is compressed."""


class Header(NamedTuple):
    """What all the tokens of a block share."""

    emotion_names: tuple[str, ...]
    tone_scale: ToneScale


class Block(NamedTuple):
    """`readings` is None where the rules alone read the text."""

    header: Header
    records: np.ndarray
    readings: np.ndarray | None


def encode(header: Header, records: np.ndarray, readings: np.ndarray | None) -> dict[str, Any]:
    """A flat dict, since nothing else survives every way that spaCy saves a Doc."""
    entry = _header_fields(header).copy()
    if len(records) < PACKED_FROM:
        entry["records"] = records.tobytes()
        if readings is not None:
            entry["readings"] = readings.tobytes()
        return entry
    entry["packed"], entry["records"] = True, _pack(records)
    if readings is not None:
        readings = readings.copy()
        scores = readings["opinion_scores"]
        scores[scores[:, : IN_OPINION + 1].max(axis=1) <= 0] = 0  # never read
        entry["readings"] = _pack(readings)
    return entry


def decode(entry: dict[str, Any]) -> Block:
    if entry["format"] > FORMAT_VERSION:
        raise PsssError("A newer spacy-psss annotated this Doc. Upgrade spacy-psss to read it.")
    header = _read_header(entry["emotions"], entry.get("tone_scale"))
    count = len(header.emotion_names)
    if entry["format"] == 1:
        return Block(header, _from_format_1(entry["records"], count), None)
    read: Any = _unpack if entry.get("packed") else np.frombuffer
    readings = read(entry["readings"], READING_TYPE) if "readings" in entry else None
    return Block(header, read(entry["records"], record_type(count)), readings)


@cache
def _header_fields(header: Header) -> dict[str, Any]:
    names, scale = ("\t".join(map(str, part)) for part in header)
    return {"format": FORMAT_VERSION, "emotions": names, "tone_scale": scale}


@cache
def _read_header(names: str, scale: str | None) -> Header:
    tones = ToneScale(*map(float, scale.split("\t"))) if scale else RULE_TONES
    return Header(tuple(names.split("\t")), tones)


def _pack(rows: np.ndarray) -> bytes:
    """Column by column, which compresses far better."""
    return zlib.compress(rows.view(np.uint8).reshape(len(rows), -1).T.tobytes(), 1)


def _unpack(content: bytes, layout: np.dtype) -> np.ndarray:
    columns = np.frombuffer(zlib.decompress(content), np.uint8).reshape(layout.itemsize, -1)
    return np.frombuffer(columns.T.tobytes(), layout)


def _from_format_1(content: bytes, emotion_count: int) -> np.ndarray:
    fields: list[Any] = [
        ("start", "<u4"), ("word", "<u4"), ("sense", "<i4"), ("orientation", "<i2"),
        ("gain", "<i2"), ("emphasis", "u1"), ("negator", "i1"), ("adverb", "i1"),
        ("word_class", "i1"), ("is_scored", "?"), ("emotions", "<i2", (emotion_count,)),
    ]  # fmt: skip
    old = np.frombuffer(content, np.dtype(fields, align=True))
    records = np.zeros(len(old), record_type(emotion_count))
    for name, *_ in fields:
        records[name] = old[name]
    records["own_orientation"] = old["orientation"] * (
        SCALE / np.where(old["gain"], old["gain"], 1)
    )
    return records
