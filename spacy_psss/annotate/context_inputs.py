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
from .tokens import TITLE_CASE

NO_WORD, HIDDEN_WORD, PERSON, GROUP = range(4)
"""Rows of the word table: beyond the sentence; a word that is known by its values alone; any
person or name; and any word for a group of people."""
BEFORE_PERSON, NAME_IF_CAPITAL, NAME_IF_UNSCORED = 1, 2, 3
"""Roles of words. The first is passed over before a person: "my old neighbour" reads as "he"."""
COMMON_WORDS = 12_000
"""A rarer word with a capital and no value is taken for a name."""
LONGEST_DESCRIPTION = 4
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
FAINTEST_INPUT = 150
"""In thousandths. Fainter values count as none, so that it cannot matter which of two plain
senses was chosen."""
UNSCORED_BUT_HEARD = grammar.UNLISTED | grammar.NEGATORS | {grammar.NUMBER}
"""Besides scored words, these can have a value in context: "10/10", "Not for me"."""


class Inputs(NamedTuple):
    """By token, without white space, the edges between Docs, and words that describe a person."""

    positions: np.ndarray
    """Where each is in the batch."""
    words: np.ndarray
    kinds: np.ndarray
    """Word class, letter case, whether it is negated and whether it is scored, as one number."""
    values: np.ndarray
    """Tokens by VALUES, in thousandths."""
    is_felt: np.ndarray
    """Whether its values count."""
    is_heard: np.ndarray
    """Whether it can have a value. The others only inform their neighbours' values."""
    sentences: np.ndarray
    """The number of the one that it is in."""
    starts: np.ndarray
    """By sentence: its first token."""
    sizes: np.ndarray
    """By sentence."""


class InputReader:
    """Turns a batch into Inputs. Each word has a row in the word table, and a role or 0."""

    def __init__(self, words: Sequence[str], rows: np.ndarray, roles: np.ndarray) -> None:
        inventory = load_inventory()
        self._is_read = ~inventory.mask([grammar.EDGE, grammar.LINE_BREAK])
        self._may_be_heard = inventory.mask(UNSCORED_BUT_HEARD)
        hashes = np.fromiter(map(get_string_id, words), np.uint64, len(words))
        self._hashes = np.append(np.uint64(0), hashes)
        self._rows = np.append(HIDDEN_WORD, rows).astype(np.intp)
        self._roles = np.append(NAME_IF_UNSCORED, roles).astype(np.uint8)
        rarer = self._roles[COMMON_WORDS:]
        rarer[rarer == 0] = NAME_IF_UNSCORED
        # One look-up and one comparison a token. Of words that share a slot, the first wins.
        slots, firsts = np.unique(hashes & SLOT_MASK, return_index=True)
        self._slots = np.zeros(SLOT_MASK + 1, dtype=np.uint16)
        self._slots[slots] = firsts + 1

    def __call__(self, batch: Batch, is_hidden: np.ndarray | None = None) -> Inputs:
        """`is_hidden`, by position, marks words whose own vector must not be used."""
        tokens, records = batch.tokens, batch.records
        words, is_read = self._words(batch, is_hidden)
        kept = tokens.unspaced
        positions = is_read.nonzero()[0] if kept is None else kept[is_read.take(kept)]
        opens = sentence_starts(records["is_stop"])
        opens[[start for start, _ in tokens.bounds]] = True
        sentences = opens.cumsum().take(positions)
        is_first = np.ones(len(positions) + 1, dtype=bool)
        np.not_equal(sentences[1:], sentences[:-1], out=is_first[1:-1])

        records, words = records.take(positions), words.take(positions)
        is_heard = self._may_be_heard.take(tokens.forms)
        (negated,) = records["negator"].nonzero()
        # A negator speaks through the word that it denies.
        is_heard[positions.take(negated) + records["negator"].take(negated)] = False
        is_heard = is_heard.take(positions) | records["is_scored"]

        kinds = (tokens.cases.take(positions) * WORD_CLASSES + records["word_class"]) * 4
        kinds += records["is_scored"]
        kinds[negated] += 2
        is_felt = abs(records["own_orientation"]) >= FAINTEST_INPUT
        (people,) = ((words == PERSON) | (words == GROUP)).nonzero()
        kinds[people] = is_felt[people] = is_heard[people] = 0
        values = records.view(VALUES_TYPE)["values"]
        return Inputs(positions, words, kinds, values, is_felt, is_heard, *_sentences(is_first))

    def _words(self, batch: Batch, is_hidden: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
        """By position: the row, and whether it is read. Who is meant must not change a feeling."""
        tokens, records = batch.tokens, batch.records
        hashes = tokens.lowers
        if tokens.respelled:
            hashes = hashes.copy()
            hashes[list(tokens.respelled)] = np.fromiter(tokens.respelled.values(), np.uint64)
        found = self._slots.take(hashes.view(np.int64) & SLOT_MASK)
        found *= self._hashes.take(found) == hashes
        words, roles = self._rows.take(found), self._roles.take(found)
        is_name = (roles == NAME_IF_CAPITAL) | ((roles == NAME_IF_UNSCORED) > records["is_scored"])
        is_name &= tokens.cases == TITLE_CASE
        is_describing = roles == BEFORE_PERSON
        words[(is_name | (records["word_class"] == NAME)) > is_describing] = PERSON
        if is_hidden is not None:
            words[is_hidden], is_describing[is_hidden] = HIDDEN_WORD, False
        is_read = self._is_read.take(tokens.forms)
        (reached,) = (words == PERSON).nonzero()
        for _ in range(LONGEST_DESCRIPTION):
            reached = tokens.beside(reached, -1)
            if not len(reached := reached[is_describing.take(reached)]):
                break
            is_read[reached] = False
        return words, is_read


def _sentences(is_first: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The last three fields of Inputs. `is_first` has one place more than there are tokens."""
    (bounds,) = is_first.nonzero()
    sizes = bounds[1:] - bounds[:-1]
    if len(is_first) > LONGEST_SENTENCE and sizes.max() > LONGEST_SENTENCE:
        for i in (sizes > LONGEST_SENTENCE).nonzero()[0].tolist():
            is_first[bounds[i] : bounds[i + 1] : LONGEST_SENTENCE] = True
        return _sentences(is_first)
    return np.arange(len(sizes)).repeat(sizes), bounds[:-1], sizes
