"""Which stored record belongs to which token, once a Doc has been sliced, joined or merged.

A slice carries the whole block of its source, so after a join several blocks can have the same
word at the same place. The true owner is told by the run of tokens around it that match too.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..english.grammar import SENTENCE_ENDS

LOST = -128
"""The distance to a negator or adverb that the Doc no longer has."""


class Run(NamedTuple):
    """Tokens `start` to `end`, which consecutive records of one block match."""

    start: int
    end: int
    block: int
    records: np.ndarray


def align_blocks(
    doc: Doc, identity: np.ndarray, blocks: list[tuple[int, np.ndarray]], aligned: np.ndarray
) -> None:
    """Fill `aligned` from blocks of (character offset, records), given in the order of joining."""
    starts, words = identity[:, 0].astype(np.int64), identity[:, 1]
    runs = [
        [Run(start, end, number, found) for start, end, found in _runs(starts, words, *block)]
        for number, block in enumerate(blocks)
    ]
    owners = np.full(len(aligned), -1)
    for run in sorted((run for own in runs for run in own), key=lambda run: len(run.records)):
        aligned[run.start : run.end], owners[run.start : run.end] = run.records, run.block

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
        aligned[cut : run.end] = run.records[cut - run.start :]
        previous = run


def _runs(
    starts: np.ndarray, words: np.ndarray, offset: int, records: np.ndarray
) -> list[tuple[int, int, np.ndarray]]:
    if not len(starts):
        return []
    places = records["start"].astype(np.int64) + offset
    tokens = starts[:-1].searchsorted(places)
    is_match = (starts[tokens] == places) & (words[tokens] == records["word"])
    (matches,) = is_match.nonzero()
    found, tokens_found = records[matches], tokens[matches]
    for cue in ("negator", "adverb"):
        # A merge changes the distance to the cue. If it is gone, LOST says that it still applied.
        cues = matches + found[cue]
        found[cue] = np.where(is_match[cues], tokens[cues] - tokens_found, LOST).clip(LOST, 0)
    breaks = ((np.diff(matches) != 1) | (np.diff(tokens_found) != 1)).nonzero()[0] + 1
    bounds = [0, *breaks.tolist(), len(found)] if len(found) else []
    return [
        (int(tokens_found[first]), int(tokens_found[last - 1]) + 1, found[first:last])
        for first, last in pairwise(bounds)
    ]
