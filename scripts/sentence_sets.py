"""Readers of the public sets of labelled sentences, for training and for measuring alike."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import srsly

SIGNS = {"POS": 1, "NEG": -1}
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "``": '"', "''": '"', "`": "'", "\\/": "/", "\\*": "*"}
LOOSE_SPACE = re.compile(r" (?=[.,!?;:)%]|n't|'(?:s|re|ve|m|ll|d)\b)|(?<=[($]) ")


class OpinionSentence(NamedTuple):
    """Given tokens, and (target's tokens, opinion's tokens, sign). An unstated target is empty."""

    words: list[str]
    triplets: list[tuple[range, range, int]]


def as_typed(text: str) -> str:
    """Undo a corpus's tokenization."""
    for escaped, plain in BRACKETS.items():
        text = text.replace(escaped, plain)
    return LOOSE_SPACE.sub("", re.sub(r'" (.*?) "', r'"\1"', text))


def read_sst(path: Path) -> Iterator[list[tuple[str, int]]]:
    """For each tree, its phrases with their labels from 0 to 4. The whole sentence is last."""
    for line in path.read_text(encoding="utf-8").splitlines():
        words: list[str] = []
        opened, phrases = [], []
        for part in re.findall(r"\(\d|\)|[^() ]+", line):
            if part[0] == "(":
                opened.append((len(words), int(part[1])))
            elif part == ")":
                start, label = opened.pop()
                phrases.append((as_typed(" ".join(words[start:])), label))
            else:
                words.append(part)
        yield phrases


def read_dynasent(folder: Path, part: str) -> list[dict]:
    """`part` is "round01-yelp-test" or the like."""
    return list(srsly.read_jsonl(folder / f"dynasent-v1.1-{part}.jsonl"))


def read_triplets(path: Path) -> Iterator[OpinionSentence]:
    """ASTE and DMASTE, without their neutral triplets."""
    for line in path.read_text(encoding="utf-8").splitlines():
        text, labels = line.split("####")[:2]
        triplets = [
            (_tokens(target), _tokens(opinion), SIGNS[sign])
            for target, opinion, sign in ast.literal_eval(labels)
            if sign in SIGNS
        ]
        yield OpinionSentence(text.split(), triplets)


def triplet_files(data: Path, part: str) -> dict[str, list[Path]]:
    """The files of "train", "dev" or "test", by the name of their test."""
    return {
        "restaurants": [data / "aste" / "14res" / f"{part}_triplets.txt"],
        "laptops": [data / "aste" / "14lap" / f"{part}_triplets.txt"],
        "DMASTE": sorted((data / "dmaste").glob(f"*/{part}.txt")),
    }


def _tokens(places: list[int]) -> range:
    return range(0) if places[0] < 0 else range(places[0], places[-1] + 1)
