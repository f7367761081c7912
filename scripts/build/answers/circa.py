"""Circa (Louis, Roth and Radlinski 2020), split by question."""

import csv
import zlib
from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from spacy_psss.errors import PsssError

FILE_NAME = "circa-data.tsv"
TRAINING_PARTS, TEST_PARTS = (2, 3, 4), (1,)
"""Of five. Part 0 is reserved."""
JUDGEMENTS = {
    "Yes": "yes",
    "Probably yes / sometimes yes": "yes",
    "No": "no",
    "Probably no": "no",
    "Yes, subject to some conditions": "conditional",
    "In the middle, neither yes nor no": "uncertain",
    "I am not sure how X will interpret Y’s answer": "uncertain",
}


class CircaPair(NamedTuple):
    question: str
    reply: str
    label: str | None
    """None where the judges chose "Other" or had no majority."""
    judgements: list[str]


def question_hash(question: str) -> int:
    return zlib.crc32(question.lower().encode())


def read_circa(path: Path, parts: Container[int]) -> list[CircaPair]:
    """`path` is the file or its folder."""
    path = path / FILE_NAME if path.is_dir() else path
    if not path.is_file():
        raise PsssError(f"Circa is missing: there is no file {path}.")
    with path.open(encoding="utf-8", newline="") as file:
        return [
            CircaPair(
                row["question-X"],
                row["answer-Y"],
                JUDGEMENTS.get(row["goldstandard2"]),
                row["judgements"].split("#"),
            )
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if question_hash(row["question-X"]) % 5 in parts
        ]
