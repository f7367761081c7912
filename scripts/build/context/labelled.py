"""The public sets that people labelled, as examples. Only their training parts are read."""

import ast
import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from spacy_psss.lexicon.emotions import EMOTIONS, SIGNS

from ...goemotions import read_goemotions
from ...sentence_sets import as_typed, read_dynasent, read_sst, read_triplets, triplet_files
from .examples import Example, Triplet

TONES = ("positive", "neutral", "negative")
SST_TONES: list[list[float]] = [
    [0, 0, 1],
    [0, 0.1, 0.9],
    [0.17, 0.66, 0.17],
    [0.9, 0.1, 0],
    [1, 0, 0],
]
HELD_OUT_EVERY = 6
"""One in this many of DynaSent's sentences is kept back, to choose settings and to calibrate."""
GOEMOTIONS: dict[str, dict[str, float]] = {
    "admiration": {"joy": 0.6, "love": 0.4}, "amusement": {"joy": 0.7}, "anger": {"anger": 1},
    "annoyance": {"anger": 0.7}, "caring": {"love": 0.6}, "confusion": {"surprise": 0.25},
    "curiosity": {"interest": 0.5}, "desire": {"desire": 1}, "disappointment": {"sadness": 0.7},
    "disapproval": {"disgust": 0.3, "anger": 0.25}, "disgust": {"disgust": 1},
    "embarrassment": {"shame": 1}, "excitement": {"interest": 0.8, "joy": 0.6}, "fear": {"fear": 1},
    "gratitude": {"joy": 0.6, "love": 0.4}, "grief": {"sadness": 1}, "joy": {"joy": 1},
    "love": {"love": 1}, "nervousness": {"fear": 0.8}, "optimism": {"desire": 0.5, "courage": 0.3},
    "pride": {"courage": 0.7, "joy": 0.6}, "realization": {"surprise": 0.3}, "relief": {"joy": 0.7},
    "remorse": {"guilt": 0.8, "sadness": 0.3}, "sadness": {"sadness": 1},
    "surprise": {"surprise": 1}, "approval": {"joy": 0.25}, "neutral": {},
}  # fmt: skip
XED = {"1": "anger", "3": "disgust", "4": "fear", "5": "joy", "6": "sadness", "7": "surprise"}


def dynasent(data: Path, *, held_out: bool = False) -> Iterator[Example]:
    first = read_dynasent(data / "dynasent", "round01-yelp-dev")
    rows = [row for i, row in enumerate(first) if (i % HELD_OUT_EVERY == 0) == held_out]
    for row in rows + (
        [] if held_out else read_dynasent(data / "dynasent", "round02-dynabench-dev")
    ):
        votes = np.array([len(row["label_distribution"][tone]) for tone in TONES], dtype=float)
        votes[TONES.index(row["gold_label"])] += 3
        yield replace(Example.of(row["sentence"], "dynasent"), tones=(votes / votes.sum()).tolist())


def sst(data: Path, *, phrases: bool) -> Iterator[Example]:
    """Whole sentences, or else their phrases of a few words."""
    trees = list(read_sst(data / "sst" / "train.txt"))
    chosen = dict(x for tree in trees for x in (tree[:-1] if phrases else tree[-1:]))
    for text, label in chosen.items():
        if not phrases or 1 <= text.count(" ") <= 12:
            example = Example.of(text, "sst phrases" if phrases else "sst")
            yield replace(example, tones=SST_TONES[label], orientation=0.45 * (label - 2))


def emobank(data: Path) -> Iterator[Example]:
    with (data / "emobank" / "emobank.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            value = float(np.clip((float(row["V"]) - 3) / 1.3, -0.9, 0.9))
            felt = float(np.clip((abs(value) - 0.12) / 0.3, 0, 1))
            tones = [felt * (value > 0), 1 - felt, felt * (value < 0)]
            yield replace(Example.of(row["text"], "emobank"), tones=tones, orientation=value)


def goemotions(data: Path) -> Iterator[Example]:
    """A comment weighs less the commoner its rarest label is."""
    comments = read_goemotions(data / "goemotions" / "train.tsv")
    sizes = Counter(label for _, labels in comments for label in labels)
    for text, labels in comments:
        vector = [max(GOEMOTIONS[label].get(name, 0) for label in labels) for name in EMOTIONS]
        weight = min(1, 800 / min(sizes[label] for label in labels))
        yield replace(_felt(text, "goemotions", vector), weight=weight)


def xed(data: Path) -> Iterator[Example]:
    for name, order in (("en-annotated.tsv", 1), ("neu_en.txt", -1)):
        for line in (data / "xed" / name).read_text(encoding="utf-8").splitlines():
            text, labels = line.split("\t", 1)[::order]
            felt = {XED[label] for label in labels.split(", ") if label in XED}
            if text.count(" ") > 2 and (felt or order < 0):
                vector = [
                    0.7 * (name in felt) if name in XED.values() else None for name in EMOTIONS
                ]
                yield _felt(as_typed(text), "xed", vector)


def brighter(data: Path) -> Iterator[Example]:
    with (data / "brighter" / "eng.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            vector = [(0, 0.45, 0.8, 1)[int(row[e])] if e in row else None for e in EMOTIONS]
            yield _felt(row["text"], "brighter", vector)


def opinions(data: Path, name: str) -> Iterator[Example]:
    """Sentence by sentence. A target in another sentence counts as unstated."""
    for path in triplet_files(data, "train")[name]:
        for words, triplets in read_triplets(path):
            ends = [
                i + 1
                for i, word in enumerate(words[:-1])
                if word in ".!?" and words[i + 1] not in ".!?"
            ]
            for start, end in pairwise([0, *ends, len(words)]):
                own: list[Triplet] = []
                for target, opinion, sign in triplets:
                    if start <= opinion.start and opinion.stop <= end:
                        is_here = target and start <= target.start and target.stop <= end
                        first, last = (
                            (target.start - start, target.stop - start) if is_here else (0, 0)
                        )
                        own.append((first, last, opinion.start - start, opinion.stop - start, sign))
                yield Example(words[start:end], [True] * (end - start), name, triplets=own)


def oats(data: Path) -> Iterator[Example]:
    """Its spans are looser than the other sets', so only each sentence's tone is used."""
    for path in sorted((data / "oats").glob("*/train.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            text, quads = line.split("####")
            found = {quad[2] for quad in ast.literal_eval(quads)}
            if found in ({"positive"}, {"negative"}):
                example = Example.of(as_typed(re.sub(" ' (?=[a-z]{1,2} )", "'", text)), "oats")
                tones = [0.1 if tone == "neutral" else 0.9 * (tone in found) for tone in TONES]
                yield replace(example, tones=tones, weight=0.25 if "positive" in found else 1)


def _felt(text: str, source: str, vector: list) -> Example:
    """Clear emotions of one side tell the tone too."""
    signed = [
        sign * (x or 0)
        for x, sign, e in zip(vector, SIGNS, EMOTIONS, strict=True)
        if e != "surprise"
    ]
    tones = None
    if max(signed) >= 0.6 and min(signed) == 0:
        tones = [0.9, 0.1, 0]
    elif min(signed) <= -0.75 and max(signed) == 0:
        tones = [0, 0.1, 0.9]
    return replace(Example.of(text, source), emotions=vector, tones=tones)
