"""What reaches the terminal: notes on stderr, and no control characters."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..progress import progress

# Controls, line separators, the marks that reorder text, and undecodable bytes.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would act on."""
    return _UNSAFE.sub(" ", text)


def note(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def count_beforehand(items: Iterable[object], paths: Sequence[Path]) -> int | None:
    """A quick first pass: the bar gets its end, and a bad row is found before the long work."""
    if not paths or not all(path.is_file() or path.is_dir() for path in paths):
        return None  # a pipe can be read only once
    return sum(1 for _ in progress(items, "Reading"))
