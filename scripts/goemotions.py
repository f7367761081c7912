"""The GoEmotions comments (Demszky et al. 2020)."""

from pathlib import Path


def read_goemotions(path: Path) -> list[tuple[str, list[str]]]:
    """Return each comment of one part with its labels, which `labels.txt` beside it names."""
    labels = path.with_name("labels.txt").read_text(encoding="utf-8").split()
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").rstrip("\n").split("\n"))
    return [(text, [labels[int(n)] for n in numbers.split(",")]) for text, numbers, _ in rows]
