"""Exchanges as the arrays that the model reads: question, separator, reply, then padding."""

from typing import Any, NamedTuple

import numpy as np

from ..emotions import SCALE
from ..grammar import words as word_set
from ..inventory import NO_SENSE, load_inventory
from .comparison import ALIKE
from .questions import BLANKS, HESITATIONS
from .reading import Reading
from .text import Passage, Text
from .vocabulary import PADDING, SEPARATOR, UNKNOWN, Vocabulary

LENGTHS = (16, 32)
"""An exchange is padded by its own length alone, so no sum depends on the rest of its batch."""
QUESTION_HEAD, QUESTION_TAIL = 4, 9
SKIPPED = BLANKS | HESITATIONS | word_set('" * _ , --')
FULLEST_VOTE = 2.0
TOKEN_SIGNALS = ("repeated", "opposed", "positive", "negative", "negated", "asks", "has sense")
EXCHANGE_SIGNALS = ("vote by scale", "vote by feeling", "has vote")

NGRAM_BITS = 17
# Each column is a kind of n-gram. Its rows say which of the parts in `_ngrams` it joins.
NGRAM_PARTS = np.array([
    [1, 1, 1, 0, 0, 1, 1, 1, 1],  # the word
    [0, 1, 1, 0, 0, 0, 0, 0, 0],  # the word before
    [0, 0, 1, 0, 0, 0, 0, 0, 0],  # and the one before that
    [0, 0, 0, 1, 1, 0, 0, 0, 0],  # the same three, with the question's words blanked
    [0, 0, 0, 1, 1, 0, 0, 0, 0],
    [0, 0, 0, 0, 1, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 1, 0, 0, 0],  # the question's first, second, third and last word
    [0, 0, 0, 0, 0, 0, 1, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 1, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 1],
], dtype=np.uint32)  # fmt: skip
# Odd numbers with no pattern, one for each entry. The hash is the top bits of the wrapped sum.
NGRAM_HASHES = NGRAM_PARTS * np.array(
    [pow(0x9E3779B1, i + 1, 2**32) for i in range(NGRAM_PARTS.size)], dtype=np.uint32
).reshape(NGRAM_PARTS.shape)


class Line(NamedTuple):
    """One exchange, unpadded."""

    rows: list[int]
    positions: list[int]
    separator: int
    signals: tuple[float, float, float]


class Inputs(NamedTuple):
    """Arrays of numpy, or in training of torch, by exchange and then by token."""

    rows: Any
    in_question: Any
    in_reply: Any
    token_signals: Any
    signals: Any
    ngrams: Any
    """0 outside the reply."""


def line_up(reading: Reading, vocabulary: Vocabulary) -> Line:
    asked, replied = _kept(reading.question, vocabulary), _kept(reading.reply, vocabulary)
    del asked[QUESTION_HEAD:-QUESTION_TAIL]
    positions, rows = zip(*[*asked, (0, SEPARATOR), *replied][: LENGTHS[-1]], strict=True)
    match = reading.leading_match(reading.vote) if reading.vote else None
    vote = max(-1, min(reading.vote / FULLEST_VOTE, 1))
    signals = (0, 0, 0) if not match else (vote, 0, 1) if match.relation < ALIKE else (0, vote, 1)
    return Line(list(rows), list(positions), len(asked), signals)


def encode(text: Text, lines: list[Line], length: int) -> Inputs:
    padding = [PADDING] * length
    rows, positions = np.array(
        [[line.rows + padding[len(line.rows) :] for line in lines],
         [line.positions + padding[len(line.rows) :] for line in lines]]
    )  # fmt: skip
    separators = np.array([[line.separator] for line in lines])
    places = np.arange(length)
    in_question, in_reply = places < separators, (places > separators) & (rows != PADDING)
    faces = in_question[:, :, None] & in_reply[:, None, :]

    records = text.records
    senses = records["sense"][positions]
    has_sense = senses != NO_SENSE
    identities = np.where(has_sense, senses, -2 - rows).astype(np.int32)
    antonyms = np.where(has_sense, load_inventory().antonyms[senses], NO_SENSE)
    repeats = faces & (identities[:, :, None] == identities[:, None, :])
    opposes = antonyms[:, :, None] == identities[:, None, :]
    opposes = faces & (opposes | opposes.swapaxes(1, 2))
    is_repeated = repeats.any(axis=1) | repeats.any(axis=2)
    orientations = records["orientation"][positions] * (2 / SCALE)
    token_signals = np.array(
        [
            is_repeated, opposes.any(axis=1) | opposes.any(axis=2), np.maximum(orientations, 0),
            np.maximum(-orientations, 0), records["negator"][positions] != 0, in_question, has_sense,
        ],
        dtype=np.float32,
    ).transpose(1, 2, 0).copy()  # fmt: skip
    return Inputs(
        rows,
        in_question[..., None].astype(np.float32),
        in_reply[..., None].astype(np.float32),
        token_signals,
        np.array([[line.signals] for line in lines], dtype=np.float32),
        _ngrams(rows, is_repeated & has_sense, in_reply, lines),
    )


def _kept(passage: Passage, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """Each word's position and row. "I, uh, I teach" is read as "I teach"."""
    rows, kept, previous = vocabulary.rows, [], ""
    for position, word in enumerate(passage.words, passage.start):
        if word != previous and word not in SKIPPED:
            kept.append((position, rows.get(word, UNKNOWN)))
            previous = word
    return kept


def _ngrams(
    rows: np.ndarray, is_repeated: np.ndarray, in_reply: np.ndarray, lines: list[Line]
) -> np.ndarray:
    parts = np.zeros((*rows.shape, len(NGRAM_PARTS)), dtype=np.uint32)
    own = rows * in_reply
    for first, words in ((0, own), (3, np.where(is_repeated, SEPARATOR, own) * in_reply)):
        parts[:, :, first] = words
        parts[:, 1:, first + 1] = words[:, :-1]
        parts[:, 2:, first + 2] = words[:, :-2]
    parts[:, :, 6:9] = rows[:, None, :3]
    parts[:, :, 9] = [[line.rows[line.separator - 1]] for line in lines]
    return (parts @ NGRAM_HASHES >> (32 - NGRAM_BITS)) * in_reply[..., None]
