"""A batch as text. Only the few tokens around a question are ever spelled out."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from operator import sub
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..annotate.annotator import COMPLAINT, Batch
from ..annotate.tokens import CACHE_SIZE
from ..english import grammar
from ..english.spelling import normalize
from ..lexicon.emotions import SCALE
from ..wordnet.inventory import load_inventory

LINE, PARAGRAPH, GAP = "\n", "\n\n", " "
MARKS = {
    "?": b"?", ".": b".", "!": b".", grammar.LINE_BREAK: b".", grammar.EDGE: b".", "...": b"~",
    ":": b":", grammar.INSIDE_PHRASE: b"+",
}  # fmt: skip
BRACKET_AND_COLON = np.uint64(get_string_id("):"))
"""The tokenizer takes the end of "ANN (host):" for a sad face."""
STRETCHED = re.compile(r"([a-z])\1{2,}")
SPELLINGS = {"nt": "n't", "u": "you", "ya": "you", "ok": "okay", "''": '"', "\u2026": "..."}


class Utterance(NamedTuple):
    start: int
    words: list[str]


class Spellings:
    """Each token's text, and its word: normalized, with white space as LINE, PARAGRAPH or GAP."""

    def __init__(self) -> None:
        edge = get_string_id(grammar.EDGE)  # in no Doc's vocabulary
        self.texts, self.words = {edge: ""}, {edge: grammar.EDGE}

    def learn(self, keys: list[int], doc: Doc) -> None:
        strings = doc.vocab.strings
        for key in keys:
            if key not in self.words:
                text = self.texts[key] = strings[key]
                if text.isspace():
                    self.words[key] = (GAP, LINE, PARAGRAPH)[min(text.count("\n"), 2)]
                else:
                    word = normalize(text) or text
                    if STRETCHED.search(word):
                        word = STRETCHED.sub(r"\1\1", word)
                    self.words[key] = SPELLINGS.get(word, word)


_spellings = Spellings()


class BatchText:
    """Positions are those of `Tokens`."""

    def __init__(self, docs: Sequence[Doc], batch: Batch) -> None:
        global _spellings
        if len(_spellings.words) > CACHE_SIZE:
            _spellings = Spellings()  # a new one, since another thread may be using the old
        self._spellings = _spellings
        self.docs = docs
        self.records, self.bounds = batch.records, batch.tokens.bounds
        marks = _mark_table().take(batch.tokens.forms)
        marks[batch.tokens.orths == BRACKET_AND_COLON] = ord(":")
        self.marks = marks.tobytes()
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
        return (
            orientation if not gain or self.is_complaint(position) else orientation * SCALE / gain
        )

    def is_complaint(self, position: int) -> bool:
        is_turned = self.gains[position] < 0 and not self.negators[position]
        return is_turned or self.orientations[position] == COMPLAINT * SCALE

    def doc_at(self, position: int) -> int:
        return max(bisect_right(self.bounds, (position, len(self.marks))) - 1, 0)

    def words(self, start: int, end: int) -> list[str]:
        return self._look_up(self._spellings.words, start, end)

    def word(self, position: int) -> str:
        return (
            self._spellings.words.get(self.orths[position]) or self.words(position, position + 1)[0]
        )

    def phrase_end(self, position: int) -> int:
        """The position after a word, or after the phrase that it opens."""
        position += 1
        while self.marks[position] == ord("+"):
            position += 1
        return position

    def end_of(self, position: int) -> int:
        """The character after a token."""
        self.word(position)
        return self.offsets[position] + len(self._spellings.texts[self.orths[position]])

    def as_typed(self, start: int, end: int) -> str:
        """The same as `Span.text`, several times faster."""
        texts = self._look_up(self._spellings.texts, start, end)
        offsets = self.offsets[start:end].tolist()
        return "".join(map(str.ljust, texts, map(sub, offsets[1:], offsets))) + texts[-1]

    def _look_up(self, table: dict[int, str], start: int, end: int) -> list[str]:
        keys = self.orths[start:end].tolist()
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
