"""Model-written sentences for what the corpora lack: news, relief, courtesy, guilt and shame."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from spacy_psss.lexicon.emotions import EMOTIONS

from .examples import Example

FOLDER = Path(__file__).with_name("written")
CHOICE, LIST = re.compile(r"\{([^{}]*)\}"), re.compile(r"\$([a-z]+)")
FAINT = 0.2


def written_examples(per_line: int, random: Random) -> Iterator[Example]:
    """Up to `per_line` different sentences from each line of the files."""
    lists = dict(line.split(": ", 1) for line in _lines(FOLDER / "lists.txt"))
    for path in sorted(set(FOLDER.glob("*.txt")) - {FOLDER / "lists.txt"}):
        for line in _lines(path):
            if line.startswith("="):
                labels = _labels(*line.split()[1:])
                continue
            for text in dict.fromkeys(_fill(line, lists, random) for _ in range(per_line)):
                yield replace(Example.of(text, "written"), **labels)


def _lines(path: Path) -> list[str]:
    return [x for x in path.read_text(encoding="utf-8").splitlines() if x and x[0] != "#"]


def _labels(orientation: str, *emotions: str) -> dict:
    value, amounts = float(orientation), dict(pair.split(":") for pair in emotions)
    return {
        "tones": [float(value > FAINT), float(abs(value) <= FAINT), float(value < -FAINT)],
        "orientation": value,
        "emotions": [float(amounts.get(name, 0)) for name in EMOTIONS],
    }


def _fill(line: str, lists: dict[str, str], random: Random) -> str:
    text = CHOICE.sub(lambda match: random.choice(match[1].split("|")), line)
    text = LIST.sub(lambda match: random.choice(lists[match[1]].split("|")), text)
    return text[0].upper() + text[1:]
