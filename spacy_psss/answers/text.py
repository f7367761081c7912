"""A batch as text. Only the few tokens around a question are ever spelled out."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import filterfalse
from operator import sub
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..annotate.annotator import Batch
from ..annotate.tokens import CACHE_SIZE
from ..english import grammar
from ..english.spelling import normalize
from ..wordnet.inventory import load_inventory

LINE, PARAGRAPH, GAP = "\n", "\n\n", " "
MARKS = {
    "?": b"?", ".": b".", "!": b".", grammar.LINE_BREAK: b".", grammar.EDGE: b".", "...": b"~",
    ":": b":", grammar.INSIDE_PHRASE: b"+", grammar.NUMBER: b"#",
}  # fmt: skip
BRACKET_AND_COLON = np.uint64(get_string_id("):"))
"""The tokenizer takes the end of "ANN (host):" for a sad face."""
STRETCHED = re.compile(r"([a-z])\1\1+")
SPELLINGS = {"nt": "n't", "u": "you", "ya": "you", "ok": "okay", "''": '"', "\u2026": "..."}


class Utterance(NamedTuple):
    """The plain words of a question or a reply, and the position of the first."""

    start: int
    words: list[str]


def plain_word(text: str) -> str:
    """A token in its usual spelling, with white space as LINE, PARAGRAPH or GAP."""
    word = normalize(text)
    if not word.strip():
        return (GAP, LINE, PARAGRAPH)[min(text.count("\n"), 2)]
    if STRETCHED.search(word):
        word = STRETCHED.sub(r"\1\1", word)
    return SPELLINGS.get(word, word)


class Spellings:
    """Each token's text and its plain word, by the text's hash."""

    def __init__(self) -> None:
        unlisted = (grammar.EDGE, LINE, GAP)  # a Doc's vocabulary need not have them
        self.words = {get_string_id(word): word for word in unlisted}
        self.texts = self.words | {get_string_id(grammar.EDGE): ""}

    def learn(self, keys: list[int], doc: Doc) -> None:
        strings = doc.vocab.strings
        for key in filterfalse(self.words.__contains__, keys):
            text = self.texts[key] = strings[key]
            self.words[key] = plain_word(text)


_spellings = Spellings()


class BatchText:
    """The words, marks and values of a batch, by the positions of `Tokens`."""

    def __init__(self, docs: Sequence[Doc], batch: Batch) -> None:
        global _spellings
        if len(_spellings.words) > CACHE_SIZE:
            _spellings = Spellings()  # a new one, since another thread may be using the old
        self._spellings = _spellings
        self.docs, self.overridden = docs, batch.overridden
        self.records, self.bounds = batch.records, batch.tokens.bounds
        self.doc_at = batch.tokens.doc_at
        marks = _mark_table().take(batch.tokens.forms)
        marks[batch.tokens.orths == BRACKET_AND_COLON] = ord(":")
        self.marks = bytearray(marks)
        """A byte for each token, so that `find` can look for the ends of sentences: see MARKS."""
        # Memory views give Python numbers without converting every token.
        self.orths, self.offsets = batch.tokens.orths.data, batch.tokens.offsets.data
        self._spoken = self.orths
        """The same hashes, until `blank` changes some."""
        self.forms, self.cases = batch.tokens.forms.data, batch.tokens.cases.data
        self.senses, self.classes, self.is_scored, self.negators, self.gains, self.emphases = (
            batch.records[field].data
            for field in ("sense", "word_class", "is_scored", "negator", "gain", "emphasis")
        )
        self.orientations, self.own_orientations, self.is_complaint = (
            batch.records[field].data
            for field in ("orientation", "own_orientation", "is_complaint")
        )

    def words(self, start: int, end: int) -> list[str]:
        return self._look_up(self._spellings.words, self._spoken, start, end)

    def word(self, position: int) -> str:
        known = self._spellings.words.get(self._spoken[position])
        return known or self.words(position, position + 1)[0]

    def blank(self, start: int, end: int, is_break: bool) -> None:
        """From now on, read these tokens as spaces, or as one line break."""
        if self._spoken is self.orths:
            self._spoken = np.array(self.orths).data
        for position in range(start, end):
            self._spoken[position], self.marks[position] = get_string_id(GAP), ord("w")
        if is_break:
            self._spoken[start], self.marks[start] = get_string_id(LINE), ord(".")

    def phrase_end(self, position: int) -> int:
        """The position after a word, or after the phrase that it opens."""
        position += 1
        while self.marks[position] == ord("+"):
            position += 1
        return position

    def end_of(self, position: int) -> int:
        """The character after a token."""
        (typed,) = self._look_up(self._spellings.texts, self.orths, position, position + 1)
        return self.offsets[position] + len(typed)

    def as_typed(self, start: int, end: int) -> str:
        """The same as `Span.text`, several times faster."""
        return self._join(self.orths, start, end)

    def as_spoken(self, start: int, end: int) -> str:
        """Without what was blanked."""
        return self._join(self._spoken, start, end) if start < end else ""

    def _join(self, hashes: memoryview, start: int, end: int) -> str:
        texts = self._look_up(self._spellings.texts, hashes, start, end)
        offsets = self.offsets[start:end].tolist()
        return "".join(map(str.ljust, texts, map(sub, offsets[1:], offsets))) + texts[-1]

    def _look_up(
        self, table: dict[int, str], hashes: memoryview, start: int, end: int
    ) -> list[str]:
        keys = hashes[start:end].tolist()
        try:
            return [table[key] for key in keys]
        except KeyError:
            self._spellings.learn(keys, self.docs[self.doc_at(start)])
            return [table[key] for key in keys]


@cache
def _mark_table() -> np.ndarray:
    inventory = load_inventory()
    table = np.full(len(inventory.hashes), b"w", dtype="S1")
    table[inventory.required_forms(MARKS)] = list(MARKS.values())
    return table.view(np.uint8)
