"""Circa (Louis, Roth and Radlinski 2020) and Friends-QIA (Damgaard et al. 2021)."""

import csv
import zlib
from collections.abc import Container
from pathlib import Path
from typing import Any, NamedTuple

from spacy_psss.errors import PsssError

CIRCA = Path("circa", "circa-data.tsv")
TRAINING_PARTS, TEST_PARTS = (2, 3, 4), (1,)
"""Of Circa's five. Part 0 is reserved."""
CIRCA_LABELS = {
    "Yes": "yes",
    "Probably yes / sometimes yes": "yes",
    "No": "no",
    "Probably no": "no",
    "Yes, subject to some conditions": "conditional",
    "In the middle, neither yes nor no": "uncertain",
    "I am not sure how X will interpret Y’s answer": "uncertain",
}
FRIENDS_LABELS = {"1": "yes", "2": "no", "3": "conditional", "4": "uncertain"}


class JudgedPair(NamedTuple):
    """A question and a reply, with what people took the reply to say."""

    question: str
    reply: str
    label: str | None
    """None where the judges chose "Other" or had no majority."""
    judgements: list[str]
    """Each judge's label, with "Other" as "uncertain"."""
    setting: str
    """Circa's situation, or the episode."""


def text_hash(text: str) -> int:
    return zlib.crc32(text.lower().encode())


def read_circa(data: Path, parts: Container[int]) -> list[JudgedPair]:
    """Circa is split by question."""
    return [
        JudgedPair(
            row["question-X"],
            row["answer-Y"],
            CIRCA_LABELS.get(row["goldstandard2"]),
            [CIRCA_LABELS.get(each, "uncertain") for each in row["judgements"].split("#")],
            row["context"],
        )
        for row in read_table(data / CIRCA)
        if text_hash(row["question-X"]) % 5 in parts
    ]


def read_friends(data: Path, part: str) -> list[JudgedPair]:
    """`part` is "train", or "dev", which is only for tests."""
    return [
        JudgedPair(
            row["Q_modified"],
            row["A_modified"],
            FRIENDS_LABELS.get(row["Goldstandard"]),
            [FRIENDS_LABELS.get(row[f"Annotation_{judge}"], "uncertain") for judge in "123"],
            f"{row['Season']}.{row['Episode']}",
        )
        for row in read_table(data / "friends-qia" / f"qa_data_{part}.csv", csv.QUOTE_MINIMAL)
    ]


def read_table(path: Path, quoting: Any = csv.QUOTE_NONE) -> list[dict[str, str]]:
    if not path.is_file():
        raise PsssError(f"{path} is missing. Download it with: spacy project assets")
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=quoting))
