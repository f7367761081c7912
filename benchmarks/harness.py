"""What every benchmark needs: reviews, clocks, and a table of ratios."""

import gc
import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

from spacy_psss.reading import read_reviews


@dataclass
class Row:
    job: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    def __str__(self) -> str:
        if self.at_least is not None:
            target, is_met = f">= {self.at_least:g}", self.value >= self.at_least
        elif self.at_most is not None:
            target, is_met = f"<= {self.at_most:g}", self.value <= self.at_most
        else:
            target, is_met = "", True
        verdict = "" if not target else "met" if is_met else "MISSED"
        return (
            f"{self.job:<52}{self.value:>10.2f} {self.unit:<3}{target:>8} {verdict:<7}{self.detail}"
        )


def cpu_seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.process_time()
    work()
    return time.process_time() - start


def reviews(archive: Path, count: int, *, skip: int = 0) -> list[str]:
    """Evenly spaced reviews, since the archive is sorted by rating."""
    step = 50_000 // count
    return [review.text for review in islice(read_reviews([archive]), skip, None, step)]


def in_new_process(code: str, repeats: int = 5) -> list[float]:
    """The median of each number that the code prints, as a JSON list."""
    outputs = [subprocess.check_output([sys.executable, "-c", code]) for _ in range(repeats)]
    return [median(column) for column in zip(*map(json.loads, outputs), strict=True)]
