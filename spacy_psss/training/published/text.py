"""The reviews as one stream of word ids, and which words occur together in it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...english import grammar
from ...english.spelling import find_form
from ...errors import CorpusError
from ...wordnet.inventory import NO_FORM, NO_SENSE, SENSE_COUNT, load_inventory
from ..corpus import Corpus, Shard
from ..counting import LONGEST_JARGON, annotate

MOST_WORDS = 60_000_000
"""Unlike the default model, these hold the whole corpus in memory."""
NO_WORD = -1


class Piece(NamedTuple):
    """A shard's words. A code is a form, or the count of forms plus a place in `unlisted`."""

    codes: np.ndarray
    senses: np.ndarray
    """By position, as `codes` is."""
    unlisted: list[str]
    lengths: np.ndarray
    """By review, as `stars` is."""
    stars: np.ndarray
    token_count: int


@dataclass(frozen=True, eq=False)
class TaggedCorpus:
    """The vocabulary is `forms` of the inventory, then the `unlisted` words.

    Tables of rows have one for each sense, then one for each word of the vocabulary.
    """

    forms: np.ndarray
    unlisted: list[str]
    words: np.ndarray
    """By position: its place in the vocabulary. Punctuation and numbers have no position."""
    senses: np.ndarray
    """By position: the sense chosen for it, or NO_SENSE."""
    lengths: np.ndarray
    """By review."""
    stars: np.ndarray
    """By review: its rating."""
    token_count: int
    _windows: dict[int, csr_array] = field(default_factory=dict, init=False)

    @property
    def size(self) -> int:
        return len(self.forms) + len(self.unlisted)

    @cached_property
    def frequencies(self) -> np.ndarray:
        """(words,)"""
        return np.bincount(self.words, minlength=self.size)

    @cached_property
    def words_by_review(self) -> csr_array:
        """(words, reviews)"""
        return tally(self.words, self._reviews(), (self.size, len(self.lengths)))

    @cached_property
    def rows_by_review(self) -> csr_array:
        """(rows, reviews): each word counts for its chosen sense or, if it has none, for itself."""
        return tally(self._rows(), self._reviews(), (SENSE_COUNT + self.size, len(self.lengths)))

    @cached_property
    def rows_by_word(self) -> csr_array:
        """(rows, words)"""
        return tally(self._rows(), self.words, (SENSE_COUNT + self.size, self.size))

    def different_reviews(self) -> np.ndarray:
        """(words,): how many reviews use each. Reviews with the very same words count once."""
        codes = np.random.default_rng(0).integers(2**32, size=self.size).astype(float)
        is_first = np.zeros(len(self.lengths), dtype=np.float32)
        is_first[np.unique(codes @ self.words_by_review, return_index=True)[1]] = 1
        return self.words_by_review.sign() @ is_first

    def cooccurrences(self, window: int) -> csr_array:
        """(words, words): how often two stand in a review at most `window // 2` places apart."""
        if window not in self._windows:
            shape, reviews = (self.size, self.size), self._reviews()
            ahead = csr_array(shape, dtype=np.float32)
            for gap in range(1, window // 2 + 1):
                together = reviews[:-gap] == reviews[gap:]
                ahead += tally(self.words[:-gap][together], self.words[gap:][together], shape)
            self._windows[window] = ahead + ahead.T
        return self._windows[window]

    def find(self, word: str) -> int:
        """The place in the vocabulary of a word in lower case, or NO_WORD."""
        form = find_form(load_inventory(), word)
        return self._places.get(word if form == NO_FORM else form, NO_WORD)

    def select(self, is_kept: np.ndarray) -> "TaggedCorpus":
        """Some of the reviews, with the same vocabulary. is_kept: (reviews,)."""
        positions = is_kept.repeat(self.lengths)
        return replace(
            self,
            words=self.words[positions],
            senses=self.senses[positions],
            lengths=self.lengths[is_kept],
            stars=self.stars[is_kept],
        )

    @cached_property
    def _places(self) -> dict[int | str, int]:
        return {key: place for place, key in enumerate([*self.forms.tolist(), *self.unlisted])}

    def _rows(self) -> np.ndarray:
        return np.where(self.senses == NO_SENSE, SENSE_COUNT + self.words, self.senses)

    def _reviews(self) -> np.ndarray:
        return np.arange(len(self.lengths), dtype=np.int32).repeat(self.lengths)


def by_rating(stars: np.ndarray, ratings: np.ndarray) -> csr_array:
    """n(d, r), (reviews, ratings): 1 where review d has rating r."""
    return tally(np.arange(len(stars)), ratings.searchsorted(stars), (len(stars), len(ratings)))


def tally(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """How often each cell is named. rows, columns: (uses,)."""
    return csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape).copy()


def divide(values: np.ndarray | float, totals: np.ndarray) -> np.ndarray:
    """0 where the total is 0."""
    return values / np.where(totals > 0, totals, np.inf)


def read_text(corpus: Corpus) -> TaggedCorpus:
    pieces, word_count = [], 0
    for piece in corpus.map_shards(read_shard, "Reading"):
        pieces.append(piece)
        word_count += len(piece.codes)
        if word_count > MOST_WORDS:
            raise CorpusError(
                f"The published models take at most {MOST_WORDS:,} words. Give them a sample of "
                "the reviews, or use the default model, which has no such limit."
            )
    return _join(pieces)


def read_shard(shard: Shard) -> Piece:
    is_word = ~load_inventory().mask(grammar.PUNCTUATION | grammar.STAND_INS)
    unlisted: dict[str, int] = {}
    codes, senses, lengths, token_count = [], [], [], 0
    for tokens, records, _ in annotate(text for text, _ in shard):
        found = np.where(is_word[tokens.forms], tokens.forms, NO_FORM).astype(np.int32)
        for position, word in tokens.unknown.items():
            if word.isalpha() and len(word) <= LONGEST_JARGON:
                found[position] = len(is_word) + unlisted.setdefault(word, len(unlisted))
        (kept,) = (found != NO_FORM).nonzero()
        starts, ends = np.array(tokens.bounds).T
        codes.append(found[kept])
        senses.append(records["sense"][kept])
        lengths.append(kept.searchsorted(ends) - kept.searchsorted(starts))
        token_count += int((ends - starts).sum())
    return Piece(
        np.concatenate(codes),
        np.concatenate(senses),
        list(unlisted),
        np.concatenate(lengths),
        np.array([rating for _, rating in shard], dtype=float),
        token_count,
    )


def _join(pieces: list[Piece]) -> TaggedCorpus:
    form_count = len(load_inventory().hashes)
    unlisted = sorted({word for piece in pieces for word in piece.unlisted})
    codes_of_words = {word: code for code, word in enumerate(unlisted, form_count)}
    for piece in pieces:
        is_unlisted = piece.codes >= form_count
        shared = np.array([codes_of_words[word] for word in piece.unlisted], dtype=np.int32)
        piece.codes[is_unlisted] = shared[piece.codes[is_unlisted] - form_count]
    codes = np.concatenate([piece.codes for piece in pieces])
    is_used = np.bincount(codes, minlength=form_count) > 0
    return TaggedCorpus(
        is_used[:form_count].nonzero()[0],
        unlisted,
        (is_used.cumsum(dtype=np.int32) - 1)[codes],
        np.concatenate([piece.senses for piece in pieces]),
        np.concatenate([piece.lengths for piece in pieces]),
        np.concatenate([piece.stars for piece in pieces]),
        sum(piece.token_count for piece in pieces),
    )
