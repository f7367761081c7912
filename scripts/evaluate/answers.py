"""Indirect answers against people's judgements: the IQAP corpora and Circa."""

import csv
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from spacy_psss.answers.verdicts import NO, YES
from spacy_psss.pairs import answer_pairs

from ..build.answers.circa import TEST_PARTS, read_circa
from .metrics import macro_scores

MARKED_PAIRS = Path("iqap", "indirect-answers.combined.imdb-predictions.csv")
ALL_PAIRS = Path("iqap", "iqap-data.csv")
CONFIDENCE_BINS = 10
ADJECTIVE_SETS = ("adjectives_cnn.txt", "adjectives_dialogact.txt")


class MarkedPair(NamedTuple):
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
    figures = {}
    marked = [(pair.question, pair.reply, pair.answer) for pair in read_marked_pairs(data)]
    for name, rows in (("IQAP 123 pairs", marked), ("IQAP 2011", read_all_pairs(data))):
        gold = [answer for _, _, answer in rows]
        found = [each["answer"] for each in answer_pairs(nlp, (row[:2] for row in rows))]
        figures[f"{name}, macro-F1"] = macro_scores(gold, found).f1
        figures[f"{name}, accuracy"] = 100 * float(np.mean(np.array(gold) == found))

    pairs = [pair for pair in read_circa(data / "circa", TEST_PARTS) if pair.label]
    started = time.process_time()
    exchanges = list(answer_pairs(nlp, (pair[:2] for pair in pairs)))
    seconds = time.process_time() - started
    hits = [_four_way(each) == pair.label for each, pair in zip(exchanges, pairs, strict=True)]
    return figures | {
        "Circa, accuracy": 100 * float(np.mean(hits)),
        "Circa, calibration error": calibration_error([e["confidence"] for e in exchanges], hits),
        "Answers, pairs a second": len(pairs) / seconds,
    }


def calibration_error(confidences: Sequence[float], hits: Sequence[bool]) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    bins = (np.array(confidences) * CONFIDENCE_BINS).astype(int).clip(max=CONFIDENCE_BINS - 1)
    return float(np.abs(np.bincount(bins, np.subtract(confidences, hits))).sum() / len(hits))


def _four_way(exchange: dict[str, Any]) -> str:
    return "conditional" if exchange["conditional"] else exchange["answer"]
