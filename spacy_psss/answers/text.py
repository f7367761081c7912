"""A batch as text. Only the few tokens around a question are ever spelled out."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from .. import grammar
from ..annotator import Batch
from ..emotions import SCALE
from ..inventory import load_inventory
from ..spelling import normalize
from ..tokens import CACHE_SIZE

LINE, PARAGRAPH, GAP = "\n", "\n\n", " "
MARKS = {
    "?": b"?", ".": b".", "!": b".", grammar.LINE_BREAK: b".", grammar.EDGE: b".", "...": b"~",
    ":": b":",
}  # fmt: skip
STRETCHED = re.compile(r"([a-z])\1{2,}")
SPELLINGS = {"nt": "n't", "u": "you", "ya": "you", "ok": "okay", "''": '"', "\u2026": "..."}


class Passage(NamedTuple):
    start: int
    words: list[str]


class Spellings:
    """Each token's text, and its word: normalized, with white space as LINE, PARAGRAPH or GAP."""

    def __init__(self) -> None:
        self.texts: dict[int, str] = {}
        self.words: dict[int, str] = {}

    def learn(self, keys: list[int], doc: Doc) -> None:
        strings = doc.vocab.strings
        for key in keys:
            if key not in self.words:
                text = self.texts[key] = strings[key]
                if text.isspace():
                    self.words[key] = (GAP, LINE, PARAGRAPH)[min(text.count("\n"), 2)]
                else:
                    word = STRETCHED.sub(r"\1\1", normalize(text))
                    self.words[key] = SPELLINGS.get(word, word)


_spellings = Spellings()


class Text:
    """Positions are those of `Tokens`."""

    def __init__(self, docs: Sequence[Doc], batch: Batch) -> None:
        global _spellings
        if len(_spellings.words) > CACHE_SIZE:
            _spellings = Spellings()  # a new one, since another thread may be using the old
        self._spellings = _spellings
        self.docs = docs
        self.records, self.bounds = batch.records, batch.tokens.bounds
        self.marks = _mark_table()[batch.tokens.forms].tobytes()
        """A byte for each token, so that `find` can look for the ends of sentences: see MARKS."""
        # Memory views give Python numbers without converting every token.
        self.orths, self.offsets = batch.tokens.orths.data, batch.tokens.offsets.data
        self.forms, self.cases = batch.tokens.forms.data, batch.tokens.cases.data
        self.senses, self.classes, self.is_scored, self.negators, self.gains, self.emphases = (
            batch.records[field].data
            for field in ("sense", "word_class", "is_scored", "negator", "gain", "emphasis")
        )
        self.orientations = batch.records["orientation"].data

    def own_orientation(self, position: int) -> float:
        """In thousandths, without negation and degree. A complaint ("too long") stays one."""
        orientation, gain = self.orientations[position], self.gains[position]
        is_complaint = gain < 0 and not self.negators[position]
        return orientation if is_complaint or not gain else orientation * SCALE / gain

    def doc_at(self, position: int) -> int:
        return max(bisect_right(self.bounds, (position, len(self.marks))) - 1, 0)

    def words(self, start: int, end: int) -> list[str]:
        keys, words = self.orths[start:end].tolist(), self._spellings.words
        try:
            return [words[key] for key in keys]
        except KeyError:
            self._spellings.learn(keys, self.docs[self.doc_at(start)])
            return [words[key] for key in keys]

    def word(self, position: int) -> str:
        return (
            self._spellings.words.get(self.orths[position]) or self.words(position, position + 1)[0]
        )

    def end_of(self, position: int) -> int:
        """The character after a token."""
        return self.offsets[position] + len(self.as_typed(position, position + 1))

    def as_typed(self, start: int, end: int) -> str:
        keys, texts = self.orths[start:end].tolist(), self._spellings.texts
        if not all(map(texts.__contains__, keys)):
            self._spellings.learn(keys, self.docs[self.doc_at(start)])
        offsets = self.offsets[start:end].tolist()
        padded = [
            texts[key].ljust(after - own)
            for key, own, after in zip(keys, offsets, offsets[1:], strict=False)
        ]
        return "".join(padded) + texts[keys[-1]]


@cache
def _mark_table() -> np.ndarray:
    inventory = load_inventory()
    table = np.full(len(inventory.hashes), b"w", dtype="S1")
    table[inventory.forms(MARKS)] = list(MARKS.values())
    return table.view(np.uint8)
