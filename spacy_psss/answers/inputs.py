"""Exchanges as the arrays that the model reads: question, separator, reply, then padding."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..english.grammar import words as word_set
from ..lexicon.emotions import SCALE
from ..wordnet.inventory import NO_SENSE, load_inventory
from .comparison import ALIKE
from .questions import BLANKS, HESITATIONS
from .reading import Reading
from .text import BatchText
from .vocabulary import PADDING, SEPARATOR, UNKNOWN, Vocabulary

LENGTH = 24
"""Every exchange is cut or padded to this, so no sum depends on the rest of its batch."""
QUESTION_HEAD, QUESTION_TAIL = 3, 7
SKIPPED = BLANKS | HESITATIONS | word_set('" * _ , --')
PLACES, ONES = np.arange(LENGTH), np.ones(LENGTH, dtype=np.float32)
TOKEN_SIGNALS = (
    "repeated", "opposed", "orientation", "strength", "negated", "has sense",
    "in question", "in reply",
)  # fmt: skip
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
])  # fmt: skip
# Odd numbers with no pattern, one for each entry. The hash is some high bits of the sum.
NGRAM_HASHES = NGRAM_PARTS * np.array(
    [pow(0x9E3779B1, i + 1, 2**32) for i in range(NGRAM_PARTS.size)], dtype=float
).reshape(NGRAM_PARTS.shape)


class Line(NamedTuple):
    """One exchange: by token, its row in the vocabulary and its position in the batch."""

    rows: list[int]
    positions: list[int]
    separator: int
    signals: tuple[float, float, float]


class Inputs(NamedTuple):
    """Arrays of numpy, or in training of torch."""

    rows: Any
    """(exchanges, LENGTH), in the vocabulary."""
    token_signals: Any
    """(exchanges, LENGTH, TOKEN_SIGNALS)"""
    signals: Any
    """(exchanges, 1, EXCHANGE_SIGNALS)"""
    ngrams: Any
    """(exchanges, LENGTH * kinds of n-gram): hashes, and 0 outside the reply."""


def line_up(reading: Reading, vocabulary: Vocabulary) -> Line:
    question, reply, row = reading.question, reading.reply, vocabulary.rows.get
    asked = _kept(question.words)
    del asked[QUESTION_HEAD:-QUESTION_TAIL]
    replied = _kept(reply.words[:LENGTH])[: LENGTH - 1 - len(asked)]
    if replied and reply.words[replied[-1]] == ".":
        replied.pop()  # many people type none
    padding = [PADDING] * (LENGTH - 1 - len(asked) - len(replied))
    rows = [row(question.words[i], UNKNOWN) for i in asked] + [SEPARATOR]
    rows += [row(reply.words[i], UNKNOWN) for i in replied] + padding
    # Position 0 is an edge, which has no values.
    positions = [question.start + i for i in asked] + [0] + [reply.start + i for i in replied]
    match, vote = reading.leading_match(reading.vote), reading.evidence
    signals = (0, 0, 0) if not match else (vote, 0, 1) if match.relation < ALIKE else (0, vote, 1)
    return Line(rows, positions + padding, len(asked), signals)


def encode(text: BatchText, lines: list[Line]) -> Inputs:
    rows, positions, separators, signals = map(np.array, zip(*lines, strict=True))
    if len(text.overridden):  # what the model knows of a word must not outvote the user
        rows[np.isin(positions, text.overridden)] = UNKNOWN
    places = PLACES - separators[:, None]
    in_question, in_reply = places < 0, (places > 0) & (rows != PADDING)
    records = text.records.take(positions)
    senses = records["sense"]
    has_sense = senses != NO_SENSE
    identities = np.where(has_sense, senses, -2 - rows)
    antonyms = np.where(has_sense, load_inventory().antonyms[senses], NO_SENSE)
    # Each token's sense, and its antonym, against the senses on the other side.
    links = np.array([identities, antonyms])[..., None] == identities[:, None, :]
    faces = in_question[:, :, None] & in_reply[:, None, :]
    faces |= faces.swapaxes(1, 2)
    links = ((links | links.swapaxes(2, 3)) & faces).astype(np.float32) @ ONES > 0
    orientations = records["orientation"] * (2 / SCALE)
    token_signals = np.array(
        [*links, orientations, np.abs(orientations), records["negator"] != 0, has_sense,
         in_question, in_reply],
        dtype=np.float32,
    ).transpose(1, 2, 0)  # fmt: skip
    return Inputs(
        rows,
        token_signals.copy(),
        signals.astype(np.float32)[:, None],
        _ngrams(rows, links[0] & has_sense, in_reply, separators),
    )


def _kept(words: list[str]) -> list[int]:
    """The places of the words that count: "I, uh, I teach" is read as "I teach"."""
    if SKIPPED.isdisjoint(words):
        return list(range(len(words)))
    spoken = [i for i, word in enumerate(words) if word not in SKIPPED]
    return spoken[:1] + [i for before, i in pairwise(spoken) if words[i] != words[before]]


def _ngrams(
    rows: np.ndarray, is_repeated: np.ndarray, in_reply: np.ndarray, separators: np.ndarray
) -> np.ndarray:
    parts = np.zeros((len(NGRAM_PARTS), *rows.shape))
    words = np.array([rows, np.where(is_repeated, SEPARATOR, rows)]) * in_reply
    parts[0:6:3], parts[1:6:3, :, 1:], parts[2:6:3, :, 2:] = words, words[..., :-1], words[..., :-2]
    parts[6:9] = rows.T[:3, :, None]
    parts[9] = rows[np.arange(len(rows)), separators - 1, None]
    hashes = (parts.transpose(1, 2, 0) @ NGRAM_HASHES).astype(np.int64)  # exact: under 2**53
    return ((hashes >> 15 & 2**NGRAM_BITS - 1) * in_reply[..., None]).reshape(len(rows), -1)
