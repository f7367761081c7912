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
from spacy_psss.batching import usable_cores
from spacy_psss.reading import read_reviews

# VADER is meant for sentences, and is faster on them than on whole reviews.
VADER_LOOP = r"""
import csv, re, sys
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
score = SentimentIntensityAnalyzer().polarity_scores
with open(sys.argv[1], encoding="utf-8") as source, open(sys.argv[2], "w", encoding="utf-8") as out:
    writer = csv.writer(out)
    for row in csv.DictReader(source):
        scores = [score(part)["compound"] for part in re.split(r"(?<=[.!?])\s+", row["review"])]
        writer.writerow([row["review"], sum(scores) / len(scores)])
"""


class Usage(NamedTuple):
    """What a process took."""

    seconds: float
    megabytes: float


def psss(*arguments: object) -> Usage:
    return measure([sys.executable, "-m", "spacy_psss", *map(str, arguments)])


def measure(command: list[str]) -> Usage:
    """Wall time, and the peak memory of the process and its workers together."""
    start, peak = time.perf_counter(), 0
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


def write_table(path: Path, archive: Path, *, step: int = 1) -> Path:
    rows = [(review.text, review.rating) for review in read_reviews([archive])][::step]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["review", "rating"])
        writer.writerows(rows)
    return path


def other_commands(archive: Path, scratch: Path) -> Iterator[Row]:
    """Each job on a small file and a large one, and its growth from a tenth of that."""
    sizes = (100, 2_500, 25_000)
    tables = [write_table(scratch / f"{n}.csv", archive, step=50_000 // n) for n in sizes]
    jobs = {
        f"annotate --by {by}": ["annotate", "--by", by, "--output", scratch / "out.csv", "--input"]
        for by in ("doc", "sentence", "opinion", "token")
    }
    for job, arguments in (jobs | {"report": ["report", "--output", scratch / "out.html"]}).items():
        small, middle, large = (psss(*arguments, table) for table in tables)
        for count, usage in (sizes[0], small), (sizes[2], large):
            detail = f"{usage.megabytes:.0f} MB"
            yield Row(f"psss {job}, {count:,} reviews", usage.seconds, "s", detail=detail)
        yield Row("  ten times the reviews", large.seconds / middle.seconds, "x", at_most=11)


def raw_text(archive: Path, scratch: Path) -> Iterator[Row]:
    """From one CSV file to another, in wall time with start-up."""
    table, output = write_table(scratch / "raw.csv", archive, step=2), scratch / "out.csv"
    ours = psss("annotate", "--by", "doc", "--input", table, "--output", output).seconds
    peer = measure([sys.executable, "-c", VADER_LOOP, str(table), str(output)]).seconds
    detail = f"{ours:.1f} s on {usable_cores()} cores, and {peer:.1f} s"
    yield Row("psss annotate --by doc / a VADER loop", peer / ours, "x", at_least=1, detail=detail)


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
