"""New sentences like the hard ones, which are few: spliced, or with related words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from spacy_psss.english.grammar import CLAUSE_OPENERS, NEVER_SCORED, PREPOSITIONS

from ...downloads import Downloads
from ...sentence_sets import as_typed
from ..base.word_vectors import unit_rows
from . import labelled
from .unlabelled import label_shards
from .vocabulary import common_words, static_vectors
from .written import written_sentences

SHARDS, SENTENCES = 3, 66_000
SUBSTITUTES, NEIGHBOURS = 14_000, 10
"""A word gives way to one of its nearest neighbours among this many common words."""
SPLICED, REPLACED = 0.6, 0.3
"""The share of sentences that get another's ending, and of content words that are replaced."""
JOINTS = CLAUSE_OPENERS | PREPOSITIONS | {",", "was", "were", "is", "are", "had", "so", "that"}


def label_reworded(data: Downloads, teacher_file: Path, folder: Path) -> None:
    sources = [*labelled.dynasent(data.folder)] * 2 + [*written_sentences()]
    found = reworded([x.words for x in sources], _neighbours(), Random(0))
    texts = [(as_typed(" ".join(next(found))), "reworded") for _ in range(SENTENCES)]
    label_shards([texts[i::SHARDS] for i in range(SHARDS)], teacher_file, folder, "reworded")


def reworded(
    sentences: Sequence[list[str]], neighbours: dict[str, list[str]], random: Random
) -> Iterator[list[str]]:
    """Endless. A spliced sentence goes on as another one does from the same small word."""
    endings = defaultdict(list)
    for words in sentences:
        for i in _joints(words):
            endings[words[i]].append(words[i:])
    while True:
        words = source = random.choice(sentences)
        if (joints := _joints(words)) and random.random() < SPLICED:
            i = random.choice(joints)
            words = words[:i] + random.choice(endings[words[i]])
        words = [
            random.choice(neighbours[word])
            if word in neighbours and random.random() < REPLACED
            else word
            for word in words
        ]
        if words != source:
            yield words


def _joints(words: list[str]) -> list[int]:
    return [i for i, word in enumerate(words[:-1]) if i > 1 and word in JOINTS]


def _neighbours() -> dict[str, list[str]]:
    words = [word for word in common_words()[:SUBSTITUTES] if word not in NEVER_SCORED]
    vectors = unit_rows(static_vectors(words))
    nearest = np.argpartition(-vectors @ vectors.T, NEIGHBOURS)[:, :NEIGHBOURS]
    # The same ending mostly keeps the grammar.
    return {
        word: [words[i] for i in row if _ending(words[i]) == _ending(word)] or [word]
        for word, row in zip(words, nearest, strict=True)
    }


def _ending(word: str) -> str:
    return next(ending for ending in ("ing", "ed", "ly", "s", "") if word.endswith(ending))
