"""The test sets of single words and senses, with their protocols."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import combinations
from pathlib import Path

import numpy as np

from spacy_psss.training.published.orientation import NEGATIVE_WORDS, POSITIVE_WORDS

from .metrics import Scores, macro_scores

WordScore = Callable[[str], float | None]


def read_mpqa(path: Path) -> dict[str, int]:
    """Words whose entries are all positive (1) or all negative (-1), less Turney and Littman's."""
    polarities = defaultdict(set)
    for line in path.read_text(encoding="utf-8").splitlines():
        fields = dict(re.findall(r"(\w+)=(\S+)", line))
        polarities[fields["word1"]].add(fields["priorpolarity"])
    return {
        word: 1 if found == {"positive"} else -1
        for word, found in polarities.items()
        if found in ({"positive"}, {"negative"}) and word not in POSITIVE_WORDS + NEGATIVE_WORDS
    }


def polarity_scores(signs: Mapping[str, int], orientation: WordScore) -> Scores:
    predicted = [int(np.sign(orientation(word) or 0)) for word in signs]
    return macro_scores(list(signs.values()), predicted)


def read_warriner(path: Path) -> dict[str, float]:
    with path.open(encoding="utf-8", newline="") as file:
        return {row["Word"]: float(row["V.Mean.Sum"]) for row in csv.DictReader(file)}


def read_ntumc(path: Path) -> list[tuple[str, int, float]]:
    """(part of speech, offset, mean rating) for each row with a well-formed id."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [
        (match[2], int(match[1]), float(row[2]))
        for row in rows
        if (match := re.fullmatch(r"(\d{8})-([nvar])", row[0]))
    ]


def read_scales(folder: Path) -> list[tuple[str, str]]:
    """Pairs of a weaker and a stronger adjective."""
    pairs = []
    for path in sorted(folder.glob("*.rankings")):
        lines = path.read_text(encoding="utf-8").splitlines()
        ranks = [
            [word.strip() for word in line.split("\t")[1].split("||")] for line in lines if line
        ]
        pairs += [(a, b) for weak, strong in combinations(ranks, 2) for a in weak for b in strong]
    return pairs


def scale_accuracy(pairs: list[tuple[str, str]], intensity: WordScore) -> float:
    values = [(intensity(weaker), intensity(stronger)) for weaker, stronger in pairs]
    return 100 * sum(a is not None and b is not None and a < b for a, b in values) / len(pairs)
