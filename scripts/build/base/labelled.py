"""Readers of the model-labelled tables in labels/."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_psss.lexicon.emotions import EMOTIONS

FOLDER = Path(__file__).parent / "labels"


class Usage(NamedTuple):
    word: str
    sense: str
    share: float
    examples: list[str]


class Seed(NamedTuple):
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


def read_seeds(name: str) -> list[Seed]:
    seeds = []
    for orientation, emotions, words in rows(name):
        weights = dict(pair.split(":") for pair in emotions.split())
        mix = np.array([float(weights.get(emotion, 0)) for emotion in EMOTIONS])
        seeds += [Seed(word, float(orientation), mix / (mix.sum() or 1)) for word in words.split()]
    return seeds


def read_degrees() -> dict[str, float]:
    return {word: float(value) for value, words in rows("degrees.tsv") for word in words.split()}


def read_scales() -> list[list[list[str]]]:
    return [[step.split() for step in steps] for steps in rows("scales.tsv")]
