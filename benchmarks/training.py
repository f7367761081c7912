"""Training as a whole process, beside the tokenizer and at two sizes."""

import os
from collections.abc import Iterator
from pathlib import Path

import spacy
from commands import Usage, psss, write_table
from harness import Row, cpu_seconds, reviews


def training(archive: Path, scratch: Path) -> Iterator[Row]:
    texts, tokenizer = reviews(archive, 50_000), spacy.blank("en").tokenizer
    peer = cpu_seconds(lambda: sum(map(len, tokenizer.pipe(texts))))
    ours = psss("train", archive, "--output", scratch / "lexicon", "--base", "prior")
    detail = f"{ours.seconds:.1f} s on {os.cpu_count()} cores, and {peer:.1f} s"
    yield Row("psss train on IMDb / the tokenizer", ours.seconds / peer, "x", None, 1.5, detail)
    yield Row("its peak memory", ours.megabytes, "MB", at_most=2000)


def training_at_scale(archive: Path, scratch: Path) -> Iterator[Row]:
    tables = (write_table(scratch / f"{n}.csv", archive, copies=n) for n in (1, 10))
    small, large = (psss("train", table, "--output", scratch / "lexicon") for table in tables)
    for name, before, after, limit in zip(Usage._fields, small, large, (11, 1.3), strict=True):
        detail = f"{after:.0f} and {before:.0f}"
        yield Row(
            f"training, 500,000 / 50,000 reviews: {name}", after / before, "x", None, limit, detail
        )
