"""Model-written sentences for what the corpora lack: news, relief, courtesy, guilt and shame."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from spacy_psss.lexicon.emotions import EMOTIONS

from ..base.labelled import read_literal_uses
from .examples import Example

FOLDER = Path(__file__).with_name("written")
CHOICE, LIST = re.compile(r"\{([^{}]*)\}"), re.compile(r"\$([a-z]+)")
FAINT = 0.2
NOUN_FRAMES = (
    "{} is shown below.", "This is {}.", "We measured {}.", "They listed {} first.", "Note {}.",
    "{} went up.", "It is called {}.", "Look at {} on the left.", "{} stays as it was.",
)  # fmt: skip
CLAUSE_FRAMES = ("{}.", "In this case {}.", "Here {}.", "Check whether {}.")
HELD_OUT_EVERY = 8


def written_examples(per_line: int, random: Random) -> Iterator[Example]:
    """Up to `per_line` different sentences from each pattern in written/."""
    lists = dict(line.split(": ", 1) for line in _lines(FOLDER / "lists.txt"))
    for path in sorted(set(FOLDER.glob("*.txt")) - {FOLDER / "lists.txt"}):
        for line, labels in _labelled_lines(path):
            for text in dict.fromkeys(_fill(line, lists, random) for _ in range(per_line)):
                yield replace(Example.of(text, "written"), **labels)


def written_sentences(*, held_out: bool = False) -> Iterator[Example]:
    """Those of sentences/, which were written one by one."""
    for path in sorted(FOLDER.with_name("sentences").glob("*.txt")):
        for number, (text, labels) in enumerate(_labelled_lines(path)):
            if (number % HELD_OUT_EVERY == 0) == held_out:
                yield replace(Example.of(text, path.stem), **labels)


def literal_examples(random: Random) -> Iterator[Example]:
    """Neutral statements around the phrases that teach the sense model its literal uses."""
    for usage in read_literal_uses():
        for phrase in usage.examples:
            frames = CLAUSE_FRAMES if " is " in phrase or phrase.startswith("they") else NOUN_FRAMES
            text = random.choice(frames).format(phrase)
            yield replace(Example.of(text[0].upper() + text[1:], "literal"), **_labels("0"))


def _lines(path: Path) -> list[str]:
    return [x for x in path.read_text(encoding="utf-8").splitlines() if x and x[0] != "#"]


def _labelled_lines(path: Path) -> Iterator[tuple[str, dict]]:
    for line in _lines(path):
        if line.startswith("="):
            labels = _labels(*line.split()[1:])
        else:
            yield line, labels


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
    text = text.strip()
    return text[0].upper() + text[1:]
