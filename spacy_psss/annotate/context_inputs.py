"""What the context model sees of a batch. Training reads its examples through this too."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id

from ..english import grammar
from ..lexicon.emotions import EMOTIONS
from ..wordnet.inventory import NAME, WORD_CLASSES, load_inventory
from .annotator import Batch
from .records import record_type, sentence_starts

NO_WORD, HIDDEN_WORD = 0, 1
"""Rows of the word table: beyond the sentence; and a word that is known by its values alone."""
SLOT_MASK = 2**20 - 1
LONGEST_SENTENCE = 96
"""A longer run with no full stop is read in parts."""
LETTER_CASES = 3
KINDS = WORD_CLASSES * LETTER_CASES * 4
VALUES = 3 + len(EMOTIONS)
VALUES_TYPE = np.dtype({
    "names": ["values"],
    "formats": [("<i2", VALUES)],
    "offsets": [dict(record_type(len(EMOTIONS)).fields or {})["orientation"][1]],
    "itemsize": record_type(len(EMOTIONS)).itemsize,
})  # fmt: skip
"""A record's orientation, gain, own orientation and emotions, which lie side by side."""
UNSCORED_BUT_HEARD = grammar.UNLISTED | grammar.NEGATORS | {grammar.NUMBER}
"""Besides scored words, these can have a value in context: "10/10", "Not for me"."""


class Inputs(NamedTuple):
    """By token, without white space and the edges between Docs."""

    positions: np.ndarray
    """Where each is in the batch."""
    words: np.ndarray
    kinds: np.ndarray
    """Word class, letter case, whether it is negated and whether it is scored, as one number."""
    values: np.ndarray
    """Tokens by VALUES, in thousandths."""
    is_heard: np.ndarray
    """Whether it can have a value. The others only inform their neighbours' values."""
    starts: np.ndarray
    """By sentence: its first token."""
    sizes: np.ndarray
    """By sentence."""


class InputReader:
    """Turns a batch into Inputs. `rows` has each word's row in the word table."""

    def __init__(self, words: Sequence[str], rows: np.ndarray) -> None:
        inventory = load_inventory()
        self._is_read = ~inventory.mask([grammar.EDGE, grammar.SPACE, grammar.LINE_BREAK])
        self._may_be_heard = inventory.mask(UNSCORED_BUT_HEARD)
        hashes = np.fromiter(map(get_string_id, words), np.uint64, len(words))
        self._hashes = np.append(np.uint64(0), hashes)
        self._rows = np.append(HIDDEN_WORD, rows).astype(np.intp)
        # One look-up and one comparison a token. Of words that share a slot, the first wins.
        slots, firsts = np.unique(hashes & SLOT_MASK, return_index=True)
        self._slots = np.zeros(SLOT_MASK + 1, dtype=np.uint16)
        self._slots[slots] = firsts + 1

    def __call__(self, batch: Batch, is_hidden: np.ndarray | None = None) -> Inputs:
        """`is_hidden`, by position, marks words whose own vector must not be used."""
        tokens, records = batch.tokens, batch.records
        (positions,) = self._is_read.take(tokens.forms).nonzero()
        opens = sentence_starts(records["is_stop"])
        opens[[start for start, _ in tokens.bounds]] = True
        sentences = opens.cumsum().take(positions)
        is_first = np.ones(len(positions) + 1, dtype=bool)
        np.not_equal(sentences[1:], sentences[:-1], out=is_first[1:-1])
        starts, sizes = _sentences(is_first)

        is_heard = self._may_be_heard.take(tokens.forms)
        (negated,) = records["negator"].nonzero()
        is_heard[negated + records["negator"][negated]] = False  # it speaks through that word
        is_heard |= records["is_scored"]

        records, lowers = records.take(positions), tokens.lowers.take(positions)
        found = self._slots.take(lowers.view(np.int64) & SLOT_MASK)
        classes = records["word_class"]
        # Who is named must not change what is felt.
        found *= (self._hashes.take(found) == lowers) & (classes != NAME)
        if is_hidden is not None:
            found *= ~is_hidden.take(positions)
        kinds = (tokens.cases.take(positions) * WORD_CLASSES + classes) * 4
        kinds += (records["negator"] != 0) * 2 + records["is_scored"]
        values = records.view(VALUES_TYPE)["values"]
        return Inputs(
            positions,
            self._rows.take(found),
            kinds,
            values,
            is_heard.take(positions),
            starts,
            sizes,
        )


def _sentences(is_first: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Starts and sizes. `is_first` has one place more than there are tokens."""
    (bounds,) = is_first.nonzero()
    sizes = bounds[1:] - bounds[:-1]
    if len(is_first) > LONGEST_SENTENCE and sizes.max() > LONGEST_SENTENCE:
        for i in (sizes > LONGEST_SENTENCE).nonzero()[0].tolist():
            is_first[bounds[i] : bounds[i + 1] : LONGEST_SENTENCE] = True
        return _sentences(is_first)
    return bounds[:-1], sizes
