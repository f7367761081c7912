"""Readers of the model-labelled tables in labels/."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.wordnet.inventory import ADJECTIVE, NOUN

from .wordnet import WordNet

FOLDER = Path(__file__).parent / "labels"
FRAMES = {
    "a": ("the {word} {other}", "a {word} {other}", "the {other} is {word}"),
    "n": ("the {other} {word}", "the {word} of the {other}"),
    "v": ("they {word} the {other}",),
}
"""By part of speech: the sentences that are made of a word and one that it goes with."""
PROSE_TABLES = {
    ADJECTIVE: ("adjectives.tsv", FRAMES["a"]),
    NOUN: ("nouns.tsv", FRAMES["n"][:1]),
}


class Usage(NamedTuple):
    """A sense of a word, its share of the word's uses if labelled, and sentences with it."""

    word: str
    sense: str
    share: float | None
    examples: list[str]


class Seed(NamedTuple):
    """A word, a phrase or a sense name, with its values."""

    word: str
    orientation: float
    mix: np.ndarray
    """The share of each emotion."""


def rows(name: str) -> Iterator[list[str]]:
    for line in (FOLDER / name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield line.split("\t")


def read_usage() -> list[Usage]:
    return [
        Usage(word, sense, float(share), examples[0].split("|") if examples else [])
        for word, sense, share, *examples in rows("usage.tsv")
    ]


def read_literal_uses() -> list[Usage]:
    uses = []
    for word, sense, others in rows("literal.tsv"):
        frames = FRAMES[sense.split(".")[-2]]
        uses.append(Usage(word, sense, None, _fill(frames, word, others.split())))
    return uses


def read_prose_uses(wordnet: WordNet) -> list[Usage]:
    """The senses of common adjectives and nouns. Each word's shares add up to 1."""
    uses = []
    for pos, (name, frames) in PROSE_TABLES.items():
        for word, *cells in rows(name):
            labels = [cell.split() for cell in cells]
            total = sum(int(label[1]) for label in labels)
            for number, percent, *others in labels:
                sense = wordnet.synsets[wordnet.senses[word, pos][int(number) - 1]].name
                uses.append(Usage(word, sense, int(percent) / total, _fill(frames, word, others)))
    return uses


def _fill(frames: tuple[str, ...], word: str, others: list[str]) -> list[str]:
    return [frame.format(word=word, other=other) for other in others for frame in frames]


def read_list(name: str, kind: str) -> set[str]:
    """The words on a table's rows of one kind."""
    return {word for label, words in rows(name) if label == kind for word in words.split()}


def read_mix(emotions: str) -> np.ndarray:
    weights = dict(pair.split(":") for pair in emotions.split())
    mix = np.array([float(weights.get(emotion, 0)) for emotion in EMOTIONS])
    return mix / (mix.sum() or 1)


def read_seeds(name: str) -> list[Seed]:
    return [
        Seed(word, float(orientation), read_mix(emotions))
        for orientation, emotions, words in rows(name)
        for word in words.split()
    ]


def read_values(name: str) -> dict[str, float]:
    return {word: float(value) for value, words in rows(name) for word in words.split()}


def read_scales() -> list[list[list[str]]]:
    return [[step.split() for step in steps] for steps in rows("scales.tsv")]
