"""The small cases that every mode with a model must get right."""

import csv
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    kind: str
    text: str
    expected: list[str]


def read_cases(name):
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        _, *rows = csv.reader(file, delimiter="\t")
    return [Case(kind, text.replace("\\n", "\n"), right.split("|")) for kind, text, right in rows]


CASES = read_cases("answer_cases.tsv") + read_cases("dialogue_cases.tsv")
