"""Training as a whole process, beside the tokenizer and at two sizes."""

import csv
import os
import random
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from string import ascii_lowercase

import spacy
from commands import Usage, psss
from harness import Row, cpu_seconds, reviews

from spacy_psss.batching import usable_cores
from spacy_psss.reading import read_reviews

SCALE_SIZES = (15_000, 150_000)
NEW_WORD_EVERY, SWAP_EVERY = 100, 10
"""Words of a review."""


def training(archive: Path, scratch: Path) -> Iterator[Row]:
    texts, tokenizer = reviews(archive, 50_000), spacy.blank("en").tokenizer
    peer = cpu_seconds(lambda: sum(map(len, tokenizer.pipe(texts))))
    ours, work = _train(archive, "--output", scratch / "lexicon", "--base", "prior")
    detail = f"{ours.seconds:.1f} s on {usable_cores()} cores, and {peer:.1f} s"
    yield Row("psss train on IMDb / the tokenizer", ours.seconds / peer, "x", None, 1.5, detail)
    yield Row("the same, in CPU time of all processes", work / peer, "x", detail=f"{work:.1f} s")
    yield Row("its peak memory", ours.megabytes, "MB", at_most=2000)


def training_at_scale(archive: Path, scratch: Path) -> Iterator[Row]:
    runs = []
    for size in SCALE_SIZES:
        table = _write_growing_table(scratch / f"{size}.csv", archive, size)
        usage, work = _train(table, "--output", scratch / "lexicon")
        runs.append(work)
        detail = f"{usage.seconds:.0f} s, and {work:.0f} s of CPU"
        yield Row(
            f"training on {size:,} reviews: memory", usage.megabytes, "MB", None, 2000, detail
        )
    yield Row("  ten times the reviews, in CPU time", runs[1] / runs[0], "x", at_most=11)


def _train(*arguments: object) -> tuple[Usage, float]:
    """With the CPU seconds of the command and the workers that it waited for."""
    before, usage, after = os.times(), psss("train", *arguments), os.times()
    return usage, sum(after[2:4]) - sum(before[2:4])


def _write_growing_table(path: Path, archive: Path, size: int) -> Path:
    """Reviews with invented words and swapped ones, so that new words and pairs never dry up."""
    chance, rows = random.Random(0), list(read_reviews([archive]))
    chance.shuffle(rows)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["review", "rating"])
        for review in islice(cycle(rows), size):
            words = review.text.split()
            for _ in range(len(words) // NEW_WORD_EVERY + 1):
                words.append("".join(chance.choices(ascii_lowercase, k=7)))
            for i in range(len(words) - 1, -1, -SWAP_EVERY):
                j = chance.randrange(len(words))
                words[i], words[j] = words[j], words[i]
            writer.writerow([" ".join(words), review.rating])
    return path
