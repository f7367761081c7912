"""Progress bars, on stderr."""

import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def progress(
    items: Iterable[T], description: str, unit: str = "texts", *, total: int | None = None
) -> Iterable[T]:
    """A bar that appears after a second, and updates rarely if stderr is a log file."""
    interval = 0.1 if sys.stderr.isatty() else 5
    return tqdm(items, description, total, unit=f" {unit}", delay=1, mininterval=interval)
