"""Indirect answers against people's judgements: the IQAP corpora, Circa and Friends-QIA."""

import csv
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import accuracy_score, f1_score
from spacy.language import Language

from spacy_psss.answers.verdicts import NO, YES
from spacy_psss.pairs import answer_pairs

from ..build.answers.corpora import TEST_PARTS, read_circa, read_friends

MARKED_PAIRS = Path("iqap", "indirect-answers.combined.imdb-predictions.csv")
ALL_PAIRS = Path("iqap", "iqap-data.csv")
CONFIDENCE_BINS, SURE = 10, 0.9
ADJECTIVE_SETS = ("adjectives_cnn.txt", "adjectives_dialogact.txt")


class MarkedPair(NamedTuple):
    """A pair of the papers' test set, with its two adjectives."""

    question: str
    reply: str
    """Both as in the file, with their speakers' labels."""
    question_adjective: str
    reply_adjective: str
    """In lower case. A few are phrases, or two words with a slash between."""
    negation: str
    """The file's note on how the reply is negated, or ""."""
    answer: str


def read_marked_pairs(data: Path) -> list[MarkedPair]:
    """The papers' 123 pairs whose answer is yes or no."""
    with (data / MARKED_PAIRS).open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    # Two columns are named Answer, and the first is the reply.
    records = [{name: row[header.index(name)].strip() for name in header} for row in rows]
    return [
        MarkedPair(
            record["Question"], record["Answer"], record["AdjectiveA"].lower(),
            record["AdjectiveB"].lower(), record["Negation"], record["TriDominantAnswer"],
        )
        for record in records
        if record["Classification"] in ADJECTIVE_SETS and record["TriDominantAnswer"] != "uncertain"
    ]  # fmt: skip


def read_all_pairs(data: Path) -> list[tuple[str, str, str]]:
    """(question, reply, answer) for the pairs of 2011 that most judges call yes, or no."""
    with (data / ALL_PAIRS).open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    pairs = []
    for row in rows:
        yes, no = (
            int(row[f"definite-{side}"]) + int(row[f"probable-{side}"]) for side in (YES, NO)
        )
        if yes != no:
            pairs.append((row["Question"], row["Answer"], YES if yes > no else NO))
    return pairs


def evaluate_answers(nlp: Language, data: Path) -> dict[str, float]:
    """All from raw text. In the IQAP corpora, "uncertain" counts as wrong."""
    test_sets = {
        "IQAP 123 pairs": [(p.question, p.reply, p.answer) for p in read_marked_pairs(data)],
        "IQAP 2011": read_all_pairs(data),
        "Friends-QIA": [
            (pair.question, pair.reply, YES if pair.label == "conditional" else pair.label)
            for pair in read_friends(data, "dev")
            if pair.label
        ],
        "Circa": [(p.question, p.reply, p.label) for p in read_circa(data, TEST_PARTS) if p.label],
    }
    figures = {}
    for name, rows in test_sets.items():
        started = time.process_time()
        exchanges = list(answer_pairs(nlp, (row[:2] for row in rows)))
        seconds = time.process_time() - started
        gold, confidences = [row[2] for row in rows], [each["confidence"] for each in exchanges]
        found = [
            "conditional" if name == "Circa" and each["conditional"] else each["answer"]
            for each in exchanges
        ]
        hits, is_sure = np.array(gold) == found, np.array(confidences) >= SURE
        if name.startswith("IQAP"):
            f1 = f1_score(gold, found, labels=[YES, NO], average="macro")
            figures[f"{name}, macro-F1"] = 100 * float(f1)
        figures[f"{name}, accuracy"] = 100 * float(accuracy_score(gold, found))
        figures[f"{name}, answers at {SURE} or more"] = 100 * float(is_sure.mean())
        if is_sure.any():
            figures[f"{name}, right at {SURE} or more"] = 100 * float(hits[is_sure].mean())
        if name == "Circa":
            figures["Circa, calibration error"] = calibration_error(confidences, hits.tolist())
            figures["Answers, pairs a second"] = len(rows) / seconds
    return figures


def calibration_error(confidences: Sequence[float], hits: Sequence[bool]) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    bins = (np.array(confidences) * CONFIDENCE_BINS).astype(int).clip(max=CONFIDENCE_BINS - 1)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, hits))).sum() / len(hits))
