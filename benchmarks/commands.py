"""Whole processes: annotating and reporting; and the Python interface."""

import csv
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import psutil
import spacy
from harness import Row, cpu_seconds

import spacy_psss
from spacy_psss.reading import read_reviews


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def psss(*arguments: object) -> Usage:
    """Wall time, and the peak memory of the process and its workers together."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", "spacy_psss", *map(str, arguments)]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            except psutil.NoSuchProcess:
                pass
            time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"Failed: {' '.join(command)}")
    return Usage(time.perf_counter() - start, peak / 1e6)


def write_table(path: Path, archive: Path, *, copies: int = 1, step: int = 1) -> Path:
    rows = [(review.text, review.rating) for review in read_reviews([archive])][::step]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["review", "rating"])
        for copy in range(copies):
            writer.writerows((f"{text} {copy}", rating) for text, rating in rows)
    return path


def other_commands(archive: Path, scratch: Path) -> Iterator[Row]:
    for count in (100, 25_000):
        table = write_table(scratch / "reviews.csv", archive, step=50_000 // count)
        for job, arguments in {
            "annotate --by doc": [
                "annotate",
                "--by",
                "doc",
                "--output",
                scratch / "docs.csv",
                "--input",
            ],
            "annotate --by token": ["annotate", "--output", scratch / "tokens.csv", "--input"],
            "report": ["report", "--output", scratch / "report.html"],
        }.items():
            seconds, megabytes = psss(*arguments, table)
            yield Row(f"psss {job}, {count:,} reviews", seconds, "s", detail=f"{megabytes:.0f} MB")


def library(scratch: Path) -> Iterator[Row]:
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions")
    lexicon = spacy_psss.load()
    pairs = [
        (f"Do you like the number {n}?", "I have always preferred others.") for n in range(10_000)
    ]
    list(spacy_psss.answer_pairs(nlp, pairs[:1]))
    for job, work in {
        "answer_pairs, 1 pair": lambda: list(spacy_psss.answer_pairs(nlp, pairs[:1])),
        "answer_pairs, 10,000 pairs": lambda: list(spacy_psss.answer_pairs(nlp, pairs)),
        "most_similar, first call": lambda: lexicon.most_similar("superb"),
        "most_similar, later calls": lambda: lexicon.most_similar("furious"),
        "lexicon.to_disk": lambda: lexicon.to_disk(scratch / "saved"),
        "spacy_psss.load": lambda: spacy_psss.load(scratch / "saved"),
        "nlp.to_disk": lambda: nlp.to_disk(scratch / "pipeline"),
        "spacy.load": lambda: spacy.load(scratch / "pipeline"),
    }.items():
        yield Row(job, 1000 * cpu_seconds(work), "ms")
