"""Indirect answers against people's judgements: the IQAP corpora and Circa."""

import csv
from pathlib import Path
from typing import NamedTuple

MARKED_PAIRS = Path("iqap", "indirect-answers.combined.imdb-predictions.csv")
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
