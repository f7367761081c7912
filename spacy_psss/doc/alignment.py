"""Which stored record belongs to which token, once a Doc has been sliced, joined or merged.

A slice carries the whole block of its source, so after a join several blocks can have the same
word at the same place. The true owner is told by the run of tokens around it that match too.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..annotate.records import LOST
from ..english.grammar import SENTENCE_ENDS
from ..wordnet.inventory import FUNCTION_WORD, NO_SENSE
from .blocks import Block


class Run(NamedTuple):
    """Tokens `start` to `end`, which consecutive records of one block match."""

    start: int
    end: int
    block: int
    records: np.ndarray
    rows: np.ndarray
    """Where those are in the block."""


def align_blocks(doc: Doc, identity: np.ndarray, blocks: list[tuple[int, Block]]) -> Block:
    """One block with a row for each token, from (character offset, block) in the order of joining.

    `identity` is tokens by 2: the place, and the low bits of the text's hash.
    """
    header, layout, has_readings = blocks[0][1]
    records = np.zeros(len(doc), layout.dtype)
    records["sense"], records["word_class"] = NO_SENSE, FUNCTION_WORD
    readings = None if has_readings is None else np.zeros(len(doc), has_readings.dtype)
    for run, cut in _claims(doc, identity, blocks):
        records[cut : run.end] = run.records[cut - run.start :]
        source = blocks[run.block][1].readings
        if readings is not None and source is not None:
            readings[cut : run.end] = source[run.rows[cut - run.start :]]
    records["start"], records["word"] = identity.T
    return Block(header, records, readings)


def carry_cues(found: np.ndarray, rows: np.ndarray, tokens: np.ndarray) -> None:
    """Mend the distances to negators and adverbs in `found`, which are those `rows` of a block.

    `tokens` has the token that each row of the block is now, or -1. If a cue is gone, LOST says
    that it still applied.
    """
    for cue in ("negator", "adverb"):
        cues = tokens.take(rows + found[cue], mode="clip")
        is_there = (cues >= 0) & (found[cue] != LOST) & ((cues != tokens[rows]) | (found[cue] == 0))
        found[cue] = np.where(is_there, cues - tokens[rows], LOST).clip(LOST, 0)


def _claims(
    doc: Doc, identity: np.ndarray, blocks: list[tuple[int, Block]]
) -> Iterator[tuple[Run, int]]:
    """Yield runs with the token from which each holds. A later one wins over an earlier."""
    starts, words = identity[:, 0].astype(np.int64), identity[:, 1]
    runs = [
        _runs(starts, words, number, offset, block.records)
        for number, (offset, block) in enumerate(blocks)
    ]
    owners = np.full(len(doc), -1)
    for run in sorted((run for own in runs for run in own), key=lambda run: len(run.records)):
        owners[run.start : run.end] = run.block
        yield run, run.start

    # Each block has one true stretch. Where two overlap, the cut is after a sentence's end if
    # there is one, and else as early as it can be.
    previous = None
    for own in filter(None, runs):
        run = max(own, key=lambda r: ((owners[r.start : r.end] == r.block).sum(), r.end - r.start))
        cut = run.start
        if previous and previous.start <= run.start < previous.end:
            overlap = range(run.start, min(previous.end, run.end - 1))
            ends = (i + 1 for i in overlap if doc[i].text in SENTENCE_ENDS or doc[i].is_space)
            cut = next(ends, max(run.start, previous.start + 1))
        yield run, cut
        previous = run


def _runs(
    starts: np.ndarray, words: np.ndarray, block: int, offset: int, records: np.ndarray
) -> list[Run]:
    if not len(starts):
        return []
    places = records["start"].astype(np.int64) + offset
    tokens = starts[:-1].searchsorted(places)
    is_match = (starts[tokens] == places) & (words[tokens] == records["word"])
    (rows,) = is_match.nonzero()
    found, owners = records[rows], tokens[rows]
    carry_cues(found, rows, np.where(is_match, tokens, -1))
    breaks = ((np.diff(rows) != 1) | (np.diff(owners) != 1)).nonzero()[0] + 1
    bounds = [0, *breaks.tolist(), len(found)] if len(found) else []
    return [
        Run(
            int(owners[first]),
            int(owners[last - 1]) + 1,
            block,
            found[first:last],
            rows[first:last],
        )
        for first, last in pairwise(bounds)
    ]
